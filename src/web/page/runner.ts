/** The context in which programs run, with its progress, its limits, and the definitions that outlast a reload. */
import type { Context, Exported, Listener, Reply } from "../context/protocol";
import { button, html } from "../dom";
import { t } from "../language";
import { store, stored } from "./storage";
import { icon, words } from "./widgets";
import { originOf, type Workspace } from "./workspace";

/** What was typed in the console, as the core's `save` writes it. */
interface Definitions {
  text: string;
  /** Some may have come from a link. */
  limited: boolean;
}

const linkLimits = { seconds: 10, bytes: 256 << 20 };
const quietMilliseconds = 300;

export class Runner {
  private readonly progress = html("span");
  readonly progressBar = html(
    "div",
    { class: "working", hidden: true },
    this.progress,
    button(
      { class: "small" },
      () => this.stop(),
      icon("stop"),
      words(() => t("Stop")),
    ),
  );
  readonly limitsBar = html(
    "div",
    { class: "notice", hidden: true },
    html(
      "p",
      {},
      words(() =>
        t("A program from a link has run, so each statement gets {seconds} s and {size} MB.", {
          seconds: linkLimits.seconds,
          size: linkLimits.bytes >> 20,
        }),
      ),
    ),
    button(
      { class: "small" },
      () => this.limit(false),
      words(() => t("Lift the limits")),
    ),
  );
  private callCount = 0;
  private timer = 0;
  private isLimited = false;
  /** The files of links that the user has chosen to run without limits. */
  private readonly trusted = new Set<string>();

  constructor(
    private readonly context: Context,
    private readonly workspace: Workspace,
  ) {}

  private limit(isLimited: boolean): void {
    this.isLimited = isLimited;
    this.limitsBar.hidden = !isLimited;
    if (!isLimited) for (const path of this.workspace.paths()) this.trusted.add(path);
    void this.context.setLimits(isLimited ? linkLimits : { seconds: 0, bytes: 0 });
  }

  private async showProgress<Answer>(
    call: (listener: Listener) => Promise<Answer>,
    listener: Listener,
  ): Promise<Answer> {
    if (this.callCount++ === 0) {
      this.progress.textContent = t("working");
      this.timer = window.setTimeout(() => (this.progressBar.hidden = false), quietMilliseconds);
    }
    try {
      return await call((output) => {
        if (output.event === "progress") this.progress.textContent = output.text;
        else listener(output);
      });
    } finally {
      if (--this.callCount === 0) {
        clearTimeout(this.timer);
        this.progressBar.hidden = true;
      }
    }
  }

  private start(name: string, text: string | null, listener: Listener): Promise<Reply> {
    void this.context.setFiles(this.workspace.texts());
    return this.showProgress((hear) => this.context.run(name, text, text === null, hear), listener);
  }

  run(text: string, listener: Listener): Promise<Reply> {
    return this.start("<repl>", text, listener);
  }

  runFile(path: string, listener: Listener): Promise<Reply> {
    if (originOf(path) === "link" && !this.trusted.has(path)) this.limit(true);
    return this.start(path, null, listener);
  }

  /** Runs a statement of the console. No definition can be written without one of the words that are looked for. */
  async runTyped(text: string, listener: Listener): Promise<Reply> {
    const reply = await this.run(text, listener);
    if (/\b(game|def)\b|=/.test(text)) void this.storeDefinitions();
    return reply;
  }

  private storeDefinitions(): Promise<Reply> {
    return this.context.run("<repl>", 'save "/tmp/typed.game"', false, (output) => {
      if (output.event !== "file") return;
      store("definitions", { text: new TextDecoder().decode(output.bytes), limited: this.isLimited });
    });
  }

  storedDefinitions(): Definitions | undefined {
    const { text, limited } = Object(stored("definitions")) as Partial<Definitions>;
    return typeof text === "string" ? { text, limited: limited !== false } : undefined;
  }

  restore({ text, limited }: Definitions, listener: Listener): Promise<Reply> {
    if (limited) this.limit(true);
    return this.run(text, listener);
  }

  /** The context cannot forget a name, so the page starts again. */
  forgetDefinitions(): void {
    store("definitions", undefined);
    location.reload();
  }

  answer(line: string | null, listener: Listener): Promise<Reply> {
    return this.showProgress((hear) => this.context.answer(line, hear), listener);
  }

  export(number: number, extension: string, listener: Listener): Promise<Exported> {
    return this.showProgress((hear) => this.context.export(number, extension, hear), listener);
  }

  stop(): void {
    this.context.stop();
  }
}
