/** What a view asks its context about, and the way between the core's places and CodeMirror's offsets. */

import { Facet, type EditorState, type Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

import type { Context, Question, Range, Spot, Word } from "../context/protocol";

export interface Subject {
  context: () => Context;
  /** The path of the text, beside which `use` looks. */
  name: string;
  /** Shows another file at a line, from 1. */
  open?: (path: string, line: number) => void;
}

export const subject = Facet.define<Subject, Subject>({ combine: (subjects) => subjects[0] as Subject });

export function questionAt(state: EditorState, offset = 0): Question {
  const { number, from } = state.doc.lineAt(offset);
  return { name: state.facet(subject).name, text: state.doc.toString(), line: number - 1, column: offset - from };
}

export async function wordAt(state: EditorState, offset: number): Promise<Word | undefined> {
  return (await state.facet(subject).context().examine("lookUp", questionAt(state, offset)))[0];
}

export function offsetsOf(doc: Text, [line, column, endLine, endColumn]: Range): { from: number; to: number } {
  return { from: doc.line(line + 1).from + column, to: doc.line(endLine + 1).from + endColumn };
}

/** `use` may spell a path with `.` and `..`, which the page's paths never have. */
function plainPath(path: string): string {
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "." && name !== "") names.push(name);
  }
  return names.join("/");
}

export function jumpTo(view: EditorView, { path, range }: Spot): void {
  const { name, open } = view.state.facet(subject);
  if (path !== name) return open?.(plainPath(path), range[0] + 1);
  const { from, to } = offsetsOf(view.state.doc, range);
  view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  view.focus();
}
