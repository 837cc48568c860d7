/** The context in which programs run, with its progress and its limits. */
import { RunOption, Status, type Context, type Exported, type Listener, type Reply } from "../context/protocol";
import { button, html } from "../dom";
import { t } from "../language";
import { Definitions, type Visit } from "./definitions";
import { icon, words } from "./widgets";
import { originOf, type Workspace } from "./workspace";

export const linkLimits = { seconds: 10, bytes: 256 << 20 };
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
  private readonly definitions: Definitions;
  private callCount = 0;
  private timer = 0;
  private isLimited = false;
  /** The files of links that the user has chosen to run without limits. */
  private readonly trusted = new Set<string>();

  constructor(
    private readonly context: Context,
    private readonly workspace: Workspace,
  ) {
    this.definitions = new Definitions(context, workspace);
  }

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

  private start(name: string, text: string | null, options: number, listener: Listener): Promise<Reply> {
    void this.context.setFiles(this.workspace.texts());
    return this.showProgress((hear) => this.context.run(name, text, options, hear), listener);
  }

  run(text: string, listener: Listener): Promise<Reply> {
    return this.start("<repl>", text, 0, listener);
  }

  /** Keeps what a run has defined. A file may have replaced a name that was typed, so it counts too. */
  private keep(reply: Reply, listener: Listener): Reply {
    if (reply.defines !== false) void this.definitions.keep(this.isLimited, listener);
    return reply;
  }

  async runTyped(text: string, listener: Listener): Promise<Reply> {
    return this.keep(await this.run(text, listener), listener);
  }

  async runFile(path: string, listener: Listener): Promise<Reply> {
    if (originOf(path) === "link" && !this.trusted.has(path)) this.limit(true);
    return this.keep(await this.start(path, null, RunOption.summary, listener), listener);
  }

  async restore(visit: Visit, listener: Listener): Promise<Reply> {
    if (visit.limited) this.limit(true);
    const reply = await this.start("<repl>", visit.text, RunOption.pastErrors, listener);
    if (reply.status === Status.ok) this.definitions.supersede(visit);
    return reply;
  }

  answer(line: string, listener: Listener): Promise<Reply> {
    return this.showProgress((hear) => this.context.answer(line, hear), listener);
  }

  export(number: number, extension: string, listener: Listener): Promise<Exported> {
    return this.showProgress((hear) => this.context.export(number, extension, hear), listener);
  }

  stop(): void {
    this.context.stop();
  }
}
