/** Help under the pointer, or at the cursor by F1; and going to a definition, by F12 or by Ctrl and a click. */

import type { Diagnostic } from "@codemirror/lint";
import { Prec, StateEffect, StateField, type EditorState, type Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";

import { html } from "../dom";
import { t } from "../language";
import { wordCard } from "./cards";
import { mistakesOf } from "./mistakes";
import { jumpTo, offsetsOf, wordAt } from "./subject";

const setHelp = StateEffect.define<Tooltip | null>();

const shownHelp = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, { effects, docChanged, selection }) {
    const effect = effects.find((each) => each.is(setHelp));
    return effect ? effect.value : docChanged || selection ? null : shown;
  },
  provide: (field) => showTooltip.from(field),
});

export function mistakesOnLine(state: EditorState): Diagnostic[] {
  const line = state.doc.lineAt(state.selection.main.head);
  return mistakesOf(state).filter(({ from }) => from >= line.from && from <= line.to);
}

/** Returns whether any was showing. */
export function closeHelp(view: EditorView): boolean {
  if (!view.state.field(shownHelp)) return false;
  view.dispatch({ effects: setHelp.of(null) });
  return true;
}

/** Shows the mistakes of the cursor's line, and the help of its word. */
export async function showHelp(view: EditorView, showsSource = false): Promise<void> {
  const { doc, selection } = view.state;
  const word = await wordAt(view.state, selection.main.head);
  if (view.state.doc !== doc || !view.state.selection.eq(selection)) return;
  const cards = mistakesOnLine(view.state).map(({ severity, renderMessage }) =>
    html("div", { class: `cm-diagnostic cm-diagnostic-${severity}` }, renderMessage?.(view) ?? null),
  );
  if (word) cards.push(html("div", {}, wordCard(view, word, showsSource)));
  if (cards.length === 0) cards.push(html("div", { class: "word-card" }, t("There is no help on what is here.")));
  const dom = html("div", { class: "help-at-cursor" }, ...cards);
  const pos = word ? offsetsOf(doc, word.range).from : selection.main.head;
  view.dispatch({ effects: setHelp.of({ pos, create: () => ({ dom }) }) });
  const spoken = [...mistakesOnLine(view.state).map(({ message }) => message), word?.usage, word?.help];
  view.dispatch({ effects: EditorView.announce.of(spoken.join("\n").trim() || dom.textContent) });
}

/** A definition that is in no file of the user's is shown in place. */
async function goToDefinition(view: EditorView): Promise<void> {
  const { doc, selection } = view.state;
  const word = await wordAt(view.state, selection.main.head);
  if (view.state.doc !== doc) return;
  if (word?.definition) jumpTo(view, word.definition);
  else await showHelp(view, true);
}

const onHover = hoverTooltip(
  async (view, offset) => {
    const { doc } = view.state;
    const word = await wordAt(view.state, offset);
    if (!word || view.state.doc !== doc || view.state.field(shownHelp)) return null;
    const { from, to } = offsetsOf(doc, word.range);
    return { pos: from, end: to, above: true, create: () => ({ dom: wordCard(view, word) }) };
  },
  { hideOnChange: true, hideOn: ({ effects, selection }) => !!selection || effects.some((each) => each.is(setHelp)) },
);

function command(action: (view: EditorView) => Promise<void>): (view: EditorView) => boolean {
  return (view) => {
    void action(view);
    return true;
  };
}

export const help: Extension = [
  shownHelp,
  onHover,
  Prec.high(
    keymap.of([
      { key: "F1", run: command(showHelp) },
      { key: "F12", run: command(goToDefinition) },
      { key: "Escape", run: closeHelp },
    ]),
  ),
  EditorView.domEventHandlers({
    mousedown(event, view) {
      const anchor = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
      if (anchor === null || event.button !== 0) return false;
      view.dispatch({ selection: { anchor } });
      view.focus();
      return command(goToDefinition)(view);
    },
    focusout({ relatedTarget }, view) {
      // Focus may be lost during an update, when the view must not be changed.
      if (relatedTarget instanceof Node && !view.dom.contains(relatedTarget)) queueMicrotask(() => closeHelp(view));
    },
  }),
];
