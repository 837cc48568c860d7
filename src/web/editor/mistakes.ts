/** Errors and warnings, marked once typing pauses. */

import { forEachDiagnostic, linter, lintGutter, lintKeymap, type Diagnostic } from "@codemirror/lint";
import type { EditorState, Extension } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";

import { mistakeCard } from "./cards";
import { offsetsOf, questionAt, subject } from "./subject";

const millisecondsOfPause = 400;

async function diagnose({ state }: EditorView): Promise<Diagnostic[]> {
  const found = await state.facet(subject).context().examine("diagnose", questionAt(state));
  return found.map((mistake) => ({
    ...offsetsOf(state.doc, mistake.range),
    severity: mistake.isWarning ? "warning" : "error",
    message: `${mistake.cause}\n${mistake.cure}`,
    renderMessage: (view) => mistakeCard(view, mistake),
  }));
}

/** In the order of the text, and at their present places. */
export function mistakesOf(state: EditorState): Diagnostic[] {
  const found: Diagnostic[] = [];
  forEachDiagnostic(state, (diagnostic, from, to) => found.push({ ...diagnostic, from, to }));
  return found;
}

export const mistakes: Extension = [
  linter(diagnose, {
    delay: millisecondsOfPause,
    needsRefresh: ({ transactions }) => transactions.some(({ reconfigured }) => reconfigured),
  }),
  lintGutter(),
  keymap.of(lintKeymap),
];
