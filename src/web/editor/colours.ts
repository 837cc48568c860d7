/** Highlighting. The core says what each word is, so a name's colour follows its meaning. */

import { StateEffect, StateField, Text, type ChangeDesc, type Extension } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type DecorationSet } from "@codemirror/view";

import type { Context } from "../context/protocol";
import { html } from "../dom";
import { offsetsOf, questionAt } from "./subject";
import "./colours.css";

/** Code that is only read. */
async function highlight(context: Context, text: string): Promise<Node> {
  const doc = Text.of(text.split(/\r\n?|\n/));
  const fragment = new DocumentFragment();
  let done = 0;
  for (const { kind, range } of await context.examine("highlight", { name: "", text })) {
    const { from, to } = offsetsOf(doc, range);
    fragment.append(doc.sliceString(done, from), html("span", { class: `word-${kind}` }, doc.sliceString(from, to)));
    done = to;
  }
  fragment.append(doc.sliceString(done));
  return fragment;
}

/** Returns the element, whose text gets its colours when the context answers. */
export function colourSoon(context: Context, element: HTMLElement): HTMLElement {
  void highlight(context, element.textContent).then((coloured) => element.replaceChildren(coloured));
  return element;
}

const recolour = StateEffect.define<DecorationSet>();

const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Only one question is out at a time, and its answer is carried over whatever was typed meanwhile. */
export function colours(context: () => Context): Extension {
  const asker = ViewPlugin.define((view) => {
    let since: ChangeDesc | null = null;
    let isStale = false;
    let isDestroyed = false;

    async function ask(): Promise<void> {
      const { state } = view;
      since = state.changes().desc;
      isStale = false;
      const words = state.doc.length > 0 ? await context().examine("highlight", questionAt(state)) : [];
      const ranges = words.map(({ kind, range }) => {
        const { from, to } = offsetsOf(state.doc, range);
        return Decoration.mark({ class: `word-${kind}` }).range(from, to);
      });
      // A view must not be changed during its own update, which an empty text would otherwise do.
      await Promise.resolve();
      if (!isDestroyed) view.dispatch({ effects: recolour.of(Decoration.set(ranges).map(since)) });
      since = null;
      askIfStale();
    }

    function askIfStale(): void {
      if (isStale && !since && !isDestroyed) void ask();
    }

    void ask();
    return {
      update({ docChanged, changes, transactions }) {
        since &&= since.composeDesc(changes);
        isStale ||= docChanged || transactions.some(({ reconfigured }) => reconfigured);
        askIfStale();
      },
      destroy: () => (isDestroyed = true),
    };
  });
  return [marks, asker];
}
