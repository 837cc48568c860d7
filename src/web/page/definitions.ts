/** The console's definitions, as the core's `save` writes them, kept for the next visit. Each visit has a key of its own,
 * so that two tabs do not undo each other, and a text that could not be restored is not lost. */
import { Status, type Context, type Listener } from "../context/protocol";
import { store, stored, storedKeys } from "./storage";
import type { Workspace } from "./workspace";

export interface Visit {
  key: string;
  text: string;
  /** Some may have come from a link. */
  limited: boolean;
  time: number;
}

const prefix = "definitions.";
/** No file of the user's has a name that starts with a dot. */
const path = ".typed.game";

function visitAt(key: string): Visit[] {
  const { text, limited, time } = Object(stored(key)) as Partial<Visit>;
  return typeof text === "string" ? [{ key, text, limited: limited !== false, time: Number(time) }] : [];
}

/** The oldest is first, so that the newest meaning of a name holds. */
export function earlierVisits(): Visit[] {
  const keys = storedKeys().filter((key) => key.startsWith(prefix));
  return keys.flatMap(visitAt).sort((a, b) => a.time - b.time);
}

/** A context cannot forget a name, so the page starts again. */
export function forgetVisit({ key }: Visit): void {
  store(key, undefined);
  location.reload();
}

export class Definitions {
  private readonly key = prefix + String(crypto.getRandomValues(new Uint32Array(1))[0]);
  private superseded: Visit[] = [];

  constructor(
    private readonly context: Context,
    private readonly workspace: Workspace,
  ) {}

  /** The context now has all of that visit's definitions, so its key can go once they are kept again. */
  supersede(visit: Visit): void {
    this.superseded.push(visit);
  }

  /** `listener` gets any note about a restart. */
  async keep(limited: boolean, listener: Listener): Promise<void> {
    let text: string | undefined;
    // `save` merges with what the file holds, so the file is emptied first.
    void this.context.setFiles({ ...this.workspace.texts(), [path]: "" });
    const { status } = await this.context.run("<repl>", `save "${path}"`, 0, (output) => {
      if (output.event === "file") text = new TextDecoder().decode(output.bytes);
      if (output.event === "note") listener(output);
    });
    // The error is that nothing typed is left to save.
    if (text === undefined && status !== Status.error) return;
    if (!store(this.key, text && { text, limited, time: Date.now() })) return;
    for (const { key, time } of this.superseded) if (visitAt(key)[0]?.time === time) store(key, undefined);
    this.superseded = [];
  }
}
