/** The editor of files. Its context should be one that runs nothing, so that it answers during long work. */

import { closeCompletion } from "@codemirror/autocomplete";
import { search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, Prec, type Extension } from "@codemirror/state";
import { closeHoverTooltips, EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";

import type { Context } from "../context/protocol";
import { t } from "../language";
import { basics, phrases } from "./basics";
import { colours } from "./colours";
import { closeHelp } from "./help";
import { mistakes } from "./mistakes";
import { status } from "./status";
import { subject } from "./subject";

export { colourSoon } from "./colours";
export { createPrompt, type Prompt, type PromptOptions } from "./prompt";

export interface EditorOptions {
  context: () => Context;
  /** Called for the user's changes, and not for `open`. */
  onChange(text: string): void;
  onRun(): void;
  /** A file of data gets no colours and has no mistakes. */
  isProgram(name: string): boolean;
  /** Asks for a definition in another file, whose lines count from 1. */
  onOpen(path: string, line: number): void;
}

export interface Editor {
  /** A file that comes back with the text that it had keeps its cursor and its undo history. */
  open(name: string, text: string): void;
  text(): string;
  /** The place is as in grundy's messages: from 1, in composed characters. */
  goTo(line: number, column: number): void;
  focus(): void;
  /** To be called after the language or the files have changed. */
  refresh(): void;
}

function offsetOfColumn(line: string, column: number): number {
  let before = "";
  for (const character of line) {
    if (Array.from((before + character).normalize("NFC")).length >= column) break;
    before += character;
  }
  return before.length;
}

export function createEditor(parent: HTMLElement, options: EditorOptions): Editor {
  const wording = new Compartment();
  const words = (): Extension => [phrases(), EditorView.contentAttributes.of({ "aria-label": t("Program") })];
  const run = (): boolean => {
    options.onRun();
    return true;
  };
  const stateOf = (name: string, text: string): EditorState =>
    EditorState.create({
      doc: text,
      extensions: [
        Prec.high(keymap.of([{ key: "Mod-Enter", run }])),
        subject.of({ context: options.context, name, open: (path, line) => options.onOpen(path, line) }),
        basics,
        lineNumbers(),
        options.isProgram(name) ? [colours(options.context), mistakes, status] : [],
        highlightActiveLineGutter(),
        search({ top: true }),
        keymap.of(searchKeymap),
        wording.of(words()),
        EditorView.editorAttributes.of({ class: "code code-file" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) options.onChange(update.state.doc.toString());
        }),
      ],
    });

  const view = new EditorView({ parent, state: stateOf("", "") });
  const kept = new Map<string, EditorState>();
  let current = "";
  const refresh = (): void => view.dispatch({ effects: wording.reconfigure(words()) });
  return {
    open(name, text) {
      view.dispatch({ effects: closeHoverTooltips });
      closeHelp(view);
      closeCompletion(view);
      kept.set(current, view.state);
      current = name;
      const old = kept.get(name);
      view.setState(old?.doc.eq(old.toText(text)) ? old : stateOf(name, text));
      view.dispatch({ scrollIntoView: true });
      refresh();
    },
    text: () => view.state.doc.toString(),
    goTo(line, column) {
      const { from, text } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
      const anchor = from + offsetOfColumn(text, column);
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    },
    focus: () => view.focus(),
    refresh,
  };
}
