/** A line below the editor, with a mistake or the cursor's word. Pressing it does what F1 does, for a phone's sake. */

import type { Diagnostic } from "@codemirror/lint";
import type { EditorState } from "@codemirror/state";
import { showPanel, type EditorView, type Panel } from "@codemirror/view";

import type { Word } from "../context/protocol";
import { button, html, withCode } from "../dom";
import { t } from "../language";
import { closeHelp, mistakesOnLine, showHelp } from "./help";
import { mistakesOf } from "./mistakes";
import { wordAt } from "./subject";

const millisecondsOfPause = 120;

function firstLine(text: string): string {
  return text.replace(/\n.*/s, "");
}

function mistakeLine(state: EditorState, { from, severity, message }: Diagnostic): (Node | string)[] {
  const line = state.doc.lineAt(from).number;
  const place = severity === "error" ? t("Error on line {line}", { line }) : t("Warning on line {line}", { line });
  return [html("strong", { class: `status-${severity}` }, place), " ", ...withCode(firstLine(message))];
}

function wordLine({ kind, name, usage, help }: Word): (Node | string)[] {
  const code = html("code", { class: `word-${kind}` }, kind === "keyword" || usage === "" ? name : usage);
  return [code, " ", ...withCode(firstLine(help))];
}

function createStatus(view: EditorView): Panel {
  const advice = (): string => t("Put the cursor on a word for its help.");
  const text = html("span", { class: "status-text" }, advice());
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isDestroyed = false;
  /** The mistake that is shown, if it is away from the cursor. */
  let distant: Diagnostic | undefined;

  async function show(): Promise<void> {
    const { doc, selection } = view.state;
    const word = view.hasFocus ? await wordAt(view.state, selection.main.head) : undefined;
    const { state } = view;
    if (isDestroyed || state.doc !== doc || !state.selection.eq(selection)) return;
    const [near] = mistakesOnLine(state);
    distant = near || word ? undefined : mistakesOf(state)[0];
    const mistake = near ?? distant;
    if (mistake) text.replaceChildren(...mistakeLine(state, mistake));
    else text.replaceChildren(...(word ? wordLine(word) : [advice()]));
  }

  function showSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => void show(), millisecondsOfPause);
  }

  function press(): void {
    if (closeHelp(view)) return;
    const anchor = Math.min(distant?.from ?? view.state.selection.main.head, view.state.doc.length);
    view.dispatch({ selection: distant && { anchor }, scrollIntoView: true });
    view.focus();
    void showHelp(view);
  }

  const dom = button({ class: "code-status", tabindex: -1 }, press, text, html("kbd", {}, "F1"));
  // The text keeps the focus, and so a phone keeps its keyboard.
  dom.addEventListener("mousedown", (event) => event.preventDefault());
  return {
    dom,
    mount: showSoon,
    update({ transactions, focusChanged }) {
      if (transactions.length > 0 || focusChanged) showSoon();
    },
    destroy() {
      isDestroyed = true;
      clearTimeout(timer);
    },
  };
}

export const status = showPanel.of(createStatus);
