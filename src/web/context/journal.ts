/** The runs that have defined something, from which a new worker gets the definitions of one that was ended. */
import { t } from "../language";
import { Ended, type Connection } from "./connection";
import type { Disk } from "./messages";
import { RunOption, Status, type Limits, type Listener, type Reply } from "./protocol";

export interface JournalEntry {
  name: string;
  text: string | null;
  disk: Disk;
  limits: Limits;
  /** The names that it defined, in order. */
  names: string[];
  /** It may have statements that were never run. */
  wasCutShort: boolean;
}

/** The items of `all` that are left once each item of `some` has cancelled one. */
function without(all: string[], some: string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of some) counts.set(name, (counts.get(name) ?? 0) + 1);
  return all.filter((name) => {
    const count = counts.get(name) ?? 0;
    counts.set(name, count - 1);
    return count <= 0;
  });
}

export class Journal {
  private readonly entries: JournalEntry[] = [];
  /** How many of the entries the present worker has run. */
  private replayed = 0;

  get behind(): number {
    return this.entries.length - this.replayed;
  }

  add(entry: JournalEntry): void {
    if (entry.names.length > 0) this.replayed = this.entries.push(entry);
  }

  rewind(): void {
    this.replayed = 0;
  }

  /** Runs the next entry for its definitions alone, with the files and limits that it had. `listener` gets progress, and
   * a note of any difference. */
  async replayNext(connection: Connection, language: string, listener: Listener): Promise<void> {
    const entry = this.entries[this.replayed];
    if (!entry) return;
    const { name, text, disk, limits } = entry;
    const names: string[] = [];
    const amend = (): void => {
      const changed = new Set([...without(entry.names, names), ...without(names, entry.names)]);
      if (changed.size === 0) return;
      const list = [...changed].slice(0, 20).join(", ");
      listener({
        event: "note",
        text: t("These may not be as they were before the restart, so define them again: {names}", { names: list }),
      });
      Object.assign(entry, { names, wasCutShort: true });
    };
    connection.send({ kind: "files", disk });
    await connection.call("configure", { language, ...limits });
    const request = {
      name,
      text,
      options: RunOption.definitions,
      mostDefinitions: entry.wasCutShort ? entry.names.length : 0,
    };
    try {
      const progress: Listener = (output) => {
        if (output.event === "progress") listener(output);
      };
      const reply = entry.names.length > 0 && ((await connection.call("run", request, progress, names)) as Reply);
      if (reply && reply.status === Status.interrupted) {
        // Half an entry cannot be run again: it may hold `x = x + 1`.
        connection.end(null);
        throw new Ended(null);
      }
    } catch (error) {
      // What made the core trap must not be tried again.
      if (error instanceof Ended && error.crash !== null) amend();
      throw error;
    }
    amend();
    this.replayed++;
  }
}
