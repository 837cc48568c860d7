/** The REPL: a transcript of what was asked and answered, and a prompt with its history. */
import "./console.css";
import type { Context, Line, Listener, Output, Reply } from "../context/protocol";
import { button, html, type Child } from "../dom";
import { colourSoon, createPrompt, type Prompt } from "../editor/editor";
import { t } from "../language";
import { isOfMatch } from "../play/data";
import { store, stored } from "./storage";
import { download, icon, iconButton, inEachLanguage, labelled, words } from "./widgets";
import { nameOf } from "./workspace";

export interface ConsoleOptions {
  /** The context that knows the user's names, and one that runs nothing long. */
  running: () => Context;
  idle: () => Context;
  render: (line: Line) => HTMLElement;
  onSubmit: (text: string) => void;
  /** It goes just above the prompt. */
  reminder: HTMLElement;
  /** A run has ended, with these lines of a match, if any. */
  onReply: (ofMatch: Line[], reply: Reply) => void;
}

const longestHistory = 500;
const longestTranscript = 100;
const suggestions = ["help", "explain nim(8, 11)", "table two_pawns", "tree kayles(3)"];

function storedHistory(): string[] {
  const history = stored("history");
  return Array.isArray(history) ? history.filter((text) => typeof text === "string") : [];
}

export class Console {
  private readonly transcript = labelled(html("div", { class: "transcript", role: "log", tabindex: 0 }), () =>
    t("Results"),
  );
  private readonly history = storedHistory();
  private readonly prompt: Prompt;
  private readonly welcome: HTMLElement;

  constructor(
    parent: HTMLElement,
    private readonly options: ConsoleOptions,
  ) {
    const input = html("div", { class: "prompt-input" });
    this.prompt = createPrompt(input, {
      context: options.running,
      idle: options.idle,
      history: this.history,
      onSubmit: options.onSubmit,
    });
    inEachLanguage(() => this.prompt.refresh());
    const chips = suggestions.map((text) => button({ class: "small chip" }, () => options.onSubmit(text), text));
    this.welcome = html(
      "div",
      { class: "welcome" },
      html(
        "p",
        {},
        words(() => t("Type a position or a question below, or try one of these.")),
      ),
      ...chips,
    );
    const form = html(
      "div",
      { class: "prompt" },
      html("span", { "aria-hidden": "true" }, "›"),
      input,
      iconButton(
        "enter",
        () => t("Run this statement"),
        () => this.prompt.submit(),
      ),
      iconButton(
        "clear",
        () => t("Clear the results"),
        () => this.transcript.replaceChildren(),
      ),
    );
    parent.append(this.transcript, this.welcome, options.reminder, form);
  }

  focus(): void {
    this.prompt.focus();
  }

  remember(text: string): void {
    this.welcome.hidden = true;
    if (this.history.at(-1) === text) return;
    this.history.push(text);
    store("history", [...storedHistory(), text].slice(-longestHistory));
  }

  /** A statement as a heading for `record`. A click puts it back in the prompt. */
  echo(text: string): HTMLElement {
    const code = colourSoon(this.options.idle(), html("code", {}, text));
    code.addEventListener("click", () => {
      if (getSelection()?.isCollapsed) this.prompt.setText(text);
    });
    return code;
  }

  private element(output: Output): HTMLElement | null {
    if (output.event === "line") return output.line.html === "" ? null : this.options.render(output.line);
    if (output.event !== "file") return output.event === "note" ? html("pre", { class: "note" }, output.text) : null;
    const name = nameOf(output.path);
    return button(
      { class: "small" },
      () => download(name, output.bytes),
      icon("download"),
      t("Download {name}", { name }),
    );
  }

  /** Shows a call under a heading, with its output as that comes. */
  async record(heading: Child[], call: (listener: Listener) => Promise<Reply>): Promise<Reply> {
    const entry = html("div", { class: "exchange pending" }, html("div", { class: "asked" }, ...heading));
    this.transcript.append(entry);
    while (this.transcript.children.length > longestTranscript) this.transcript.firstChild?.remove();
    // A long answer is read from its start.
    const reveal = (): void => this.transcript.scrollTo({ top: entry.offsetTop + 1 });
    reveal();
    const ofMatch: Line[] = [];
    const reply = await call((output) => {
      if (output.event === "line" && isOfMatch(output.line)) ofMatch.push(output.line);
      else entry.append(this.element(output) ?? "");
    });
    entry.classList.remove("pending");
    if (entry.children.length === 1) entry.append(html("p", { class: "note" }, t("Done.")));
    reveal();
    this.options.onReply(ofMatch, reply);
    return reply;
  }
}
