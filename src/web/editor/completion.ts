/** Completion. Nothing is chosen until the user chooses, so Enter never changes a word by surprise. */

import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";

import type { Word } from "../context/protocol";
import { prose } from "./cards";
import { offsetsOf, questionAt, subject } from "./subject";

const inName = /[\p{L}\p{M}\p{N}_]+/u;
const wholeName = new RegExp(`^(${inName.source})?$`, "u");

/** The core gives the likeliest words first, which settles the order of equal matches. */
function optionOf({ kind, name, usage, help }: Word, index: number): Completion {
  const detail = usage.startsWith(name) ? usage.slice(name.length) : kind === "keyword" ? "" : ` ${usage}`;
  return { label: name, type: kind, detail, boost: -index / 1000, info: help ? () => prose(help) : undefined };
}

async function suggest(typing: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos } = typing;
  if (!typing.explicit && !typing.matchBefore(inName)) return null;
  const words = await state.facet(subject).context().examine("suggest", questionAt(state, pos));
  if (!words[0]) return null;
  return { from: offsetsOf(state.doc, words[0].range).from, options: words.map(optionOf), validFor: wholeName };
}

function acceptChosenOrFirst(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export const completion: Extension = [
  autocompletion({
    override: [suggest],
    selectOnOpen: false,
    interactionDelay: 0,
    icons: false,
    optionClass: ({ type = "" }) => `word-${type}`,
    maxRenderedOptions: 40,
  }),
  keymap.of([{ key: "Tab", run: acceptChosenOrFirst }]),
];
