/** What the editor and the prompt have in common: completion, help, undo, brackets, indentation and comments. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService, indentUnit, type IndentContext } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, tooltips, type Rect } from "@codemirror/view";

import { t } from "../language";
import { completion } from "./completion";
import { help } from "./help";
import "./editor.css";

/** A line is indented like the last one with text, and further if that one ends with an opening bracket. */
function indentation(context: IndentContext, position: number): number {
  let above = context.lineAt(position, -1);
  if (context.simulatedBreak !== position && above.from > 0) above = context.lineAt(above.from - 1, -1);
  while (above.text.trim() === "" && above.from > 0) above = context.lineAt(above.from - 1, -1);
  const opens = /[([{]\s*(#[^"]*)?$/.test(above.text);
  const closes = /^\s*[)\]}]/.test(context.textAfterPos(position));
  return Math.max(0, context.lineIndent(above.from) + (Number(opens) - Number(closes)) * context.unit);
}

/** What is in sight above a phone's keyboard, less a margin. */
function tooltipSpace(): Rect {
  const margin = 8;
  const { offsetLeft = 0, offsetTop = 0, width = innerWidth, height = innerHeight } = visualViewport ?? {};
  return {
    left: offsetLeft + margin,
    right: offsetLeft + width - margin,
    top: offsetTop + margin,
    bottom: offsetTop + height - margin,
  };
}

export const basics: Extension = [
  completion,
  help,
  tooltips({ tooltipSpace }),
  history(),
  highlightSpecialChars(),
  bracketMatching(),
  indentUnit.of("  "),
  indentService.of(indentation),
  indentOnInput(),
  EditorState.languageData.of(() => [{ commentTokens: { line: "#" }, indentOnInput: /^\s*[)\]}]$/ }]),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ autocorrect: "off", autocapitalize: "off", spellcheck: "false", tabindex: "0" }),
  // Tab does not indent, so that it can always leave.
  keymap.of([...defaultKeymap, ...historyKeymap]),
];

/** CodeMirror's own words, in the page's language. `$` stands for a value. */
export function phrases(): Extension {
  return EditorState.phrases.of({
    Find: t("Find"),
    Replace: t("Replace with"),
    next: t("Next match"),
    previous: t("Previous match"),
    all: t("All matches"),
    "match case": t("Match case"),
    regexp: t("Pattern"),
    "by word": t("Whole words"),
    replace: t("Replace"),
    "replace all": t("Replace all"),
    close: t("Close"),
    "current match": t("current match"),
    "on line": t("on line"),
    "replaced match on line $": t("replaced the match on line $"),
    "replaced $ matches": t("replaced $ matches"),
    "Go to line": t("Go to line"),
    go: t("Go"),
    Completions: t("Completions"),
    Diagnostics: t("Mistakes"),
    "No diagnostics": t("No mistakes"),
    "Control character": t("Control character"),
    "Selection deleted": t("Selection deleted"),
  });
}
