/** How a word's help and a mistake are shown. */

import type { EditorView } from "@codemirror/view";

import type { Mistake, Spot, Word } from "../context/protocol";
import { button, html, withCode } from "../dom";
import { t } from "../language";
import { colourSoon } from "./colours";
import { jumpTo, subject } from "./subject";
import "./cards.css";

export function prose(text: string): HTMLElement {
  return html("div", { class: "card-prose" }, ...text.split("\n").map((line) => html("p", {}, ...withCode(line))));
}

function link(view: EditorView, spot: Spot, words: string): HTMLElement {
  return button({ class: "card-link" }, () => jumpTo(view, spot), words);
}

function sourceOf(view: EditorView, source: string, open: boolean): HTMLElement {
  const code = colourSoon(view.state.facet(subject).context(), html("pre", {}, source));
  return html("details", { open }, html("summary", { class: "card-link" }, t("Definition")), code);
}

export function wordCard(view: EditorView, word: Word, showsSource = false): HTMLElement {
  const { kind, usage, help, definition, source } = word;
  const canJump = definition && view.state.facet(subject).open;
  return html(
    "div",
    { class: "word-card" },
    usage !== "" && html("code", { class: `card-usage word-${kind}` }, usage),
    help !== "" && prose(help),
    source !== undefined && sourceOf(view, source, showsSource),
    canJump ? link(view, definition, kind === "file" ? t("Open this file") : t("Go to the definition")) : null,
  );
}

export function mistakeCard(view: EditorView, { cause, cure, used }: Mistake): HTMLElement {
  const place = used && { file: used.path.replace(/.*\//, ""), line: used.range[0] + 1 };
  return html(
    "div",
    { class: "mistake-card" },
    html("strong", {}, ...withCode(cause)),
    prose(cure),
    used && place ? link(view, used, t("In {file}, line {line}", place)) : null,
  );
}
