/** The REPL's input. Typing and Enter never wait for the context that runs programs, which may be busy. */

import { insertNewlineAndIndent } from "@codemirror/commands";
import { getIndentation, IndentContext, indentString } from "@codemirror/language";
import { Compartment, EditorState, Prec, type Extension } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";

import type { Context } from "../context/protocol";
import { t } from "../language";
import { basics, phrases } from "./basics";
import { colours } from "./colours";
import { subject } from "./subject";

export interface PromptOptions {
  /** The one that runs programs knows the user's names, for completion and help. The idle one reads the rest. */
  context: () => Context;
  idle: () => Context;
  /** Oldest first. The caller appends to it. */
  history: string[];
  /** The prompt has been emptied by then. A blank text is never submitted. */
  onSubmit(text: string): void;
}

export interface Prompt {
  setText(text: string): void;
  focus(): void;
  submit(): void;
  /** To be called after the language has changed. */
  refresh(): void;
}

function breakLine(view: EditorView, at: number): void {
  const { state } = view;
  const indentation = getIndentation(new IndentContext(state, { simulateBreak: at }), at) ?? 0;
  const changes = state.changes({ from: at, insert: "\n" + indentString(state, indentation) });
  view.dispatch({ changes, selection: state.selection.map(changes, 1), scrollIntoView: true });
}

/** Whether the cursor is on the first row on the screen, or on the last. */
function isAtEdge(view: EditorView, last: boolean): boolean {
  const { head } = view.moveToLineBoundary(view.state.selection.main, last);
  return last ? head === view.state.doc.length : view.state.sliceDoc(0, head).trim() === "";
}

export function createPrompt(parent: HTMLElement, options: PromptOptions): Prompt {
  /** How far back in the history the text is, and what was typed before going there. */
  let age = 0;
  let typed = "";
  /** The places of each Enter that awaits its answer. What is typed meanwhile belongs to the next entry. */
  const pending: { cursor: number; end: number }[] = [];

  function show(text: string): void {
    const insert = view.state.toText(text);
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      selection: { anchor: insert.length },
      scrollIntoView: true,
    });
  }

  function submitUpTo(end: number): void {
    const entry = view.state.sliceDoc(0, end);
    view.dispatch({ changes: { from: 0, to: end } });
    age = 0;
    if (entry.trim() !== "") options.onSubmit(entry);
  }

  async function settle(): Promise<void> {
    for (let next = pending[0]; next; next = pending[0]) {
      const unfinished = await options.idle().isUnfinished(view.state.sliceDoc(0, next.end));
      pending.shift();
      if (unfinished) breakLine(view, next.cursor);
      else submitUpTo(next.end);
    }
  }

  function enter(): boolean {
    if (pending.push({ cursor: view.state.selection.main.head, end: view.state.doc.length }) === 1) void settle();
    return true;
  }

  function recall(step: number): boolean {
    if (pending.length > 0) return true;
    if (!isAtEdge(view, step < 0) || age + step < 0 || age + step > options.history.length) return false;
    if (age === 0) typed = view.state.doc.toString();
    age += step;
    show(options.history[options.history.length - age] ?? typed);
    return true;
  }

  const wording = new Compartment();
  const words = (): Extension => [
    phrases(),
    placeholder(t("Try: winning nim(3, 4, 5)")),
    EditorView.contentAttributes.of({ "aria-label": t("Statement to run"), enterkeyhint: "send" }),
  ];
  const extensions = [
    Prec.high(
      keymap.of([
        { key: "Enter", run: enter, shift: insertNewlineAndIndent },
        { key: "ArrowUp", run: () => recall(1) },
        { key: "ArrowDown", run: () => recall(-1) },
      ]),
    ),
    subject.of({ context: options.context, name: "" }),
    basics,
    colours(options.idle),
    wording.of(words()),
    EditorView.editorAttributes.of({ class: "code code-prompt" }),
    EditorView.updateListener.of(({ changes }) => {
      for (const place of pending) {
        place.cursor = changes.mapPos(place.cursor);
        place.end = changes.mapPos(place.end);
      }
    }),
  ];
  const view: EditorView = new EditorView({ parent, state: EditorState.create({ extensions }) });
  return {
    setText(text) {
      age = 0;
      show(text);
    },
    focus: () => view.focus(),
    submit: () => submitUpTo(view.state.doc.length),
    refresh: () => view.dispatch({ effects: wording.reconfigure(words()) }),
  };
}
