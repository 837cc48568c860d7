/** The tutorials and the reference. Their examples run at a click. */
import pages from "embedded:manual";
import type { Context } from "../context/protocol";
import { button, html } from "../dom";
import { colourSoon } from "../editor/editor";
import { t } from "../language";
import { pageLanguage } from "./preferences";
import { icon, inEachLanguage, labelled } from "./widgets";

export interface ManualOptions {
  idle: () => Context;
  ask: (statement: string) => void;
  edit: (name: string, text: string) => void;
}

/** An example, and the name that it defines, if any. */
interface Example {
  text: string;
  name: string | undefined;
  hasRun: boolean;
}

function inEnglish(page: string): string {
  return page.replace(/\.\w\w\.md$/, ".md");
}

function translation(page: string): string {
  const translated = inEnglish(page).replace(/\.md$/, `.${pageLanguage()}.md`);
  return translated in pages ? translated : inEnglish(page);
}

/** A reader may start anywhere, so the earlier definitions that an example names are run first. */
function runExample(examples: Example[], index: number, ask: (statement: string) => void): void {
  const example = examples[index];
  if (!example) return;
  for (const word of new Set(example.text.match(/\w+/g))) {
    const needed = examples.findLastIndex(({ name }, earlier) => earlier < index && name === word);
    if (word !== example.name && examples[needed]?.hasRun === false) runExample(examples, needed, ask);
  }
  for (const other of examples) if (other.name === example.name) other.hasRun = other === example;
  ask(example.text);
}

function coloured(text: string, options: ManualOptions): HTMLElement {
  return colourSoon(options.idle(), html("code", {}, text));
}

/** A block of `grundy>` lines, each with any further lines of its statement and then its output. */
function transcript(block: string, examples: Example[], options: ManualOptions): HTMLElement {
  const exchanges = block.split(/^grundy> /m).slice(1);
  const parts = exchanges.flatMap((exchange) => {
    const [, typed = "", output = ""] = /^(.*(?:\n *\.\.\.> ?.*)*)\n?([^]*)/.exec(exchange) ?? [];
    const text = typed.replace(/^ *\.\.\.> ?/gm, "");
    const name = /^(?:(?:game|def|let) +|(?=\w+ *=[^=]))(\w+)/.exec(text)?.[1];
    const index = examples.push({ text, name, hasRun: false }) - 1;
    const run = button(
      { class: "example", title: t("Run this example") },
      () => runExample(examples, index, options.ask),
      icon("run"),
      coloured(text, options),
    );
    return output.trim() ? [run, html("pre", { tabindex: 0 }, output.trimEnd())] : [run];
  });
  return html("div", { class: "examples" }, ...parts);
}

/** A listing may open with a comment that names its file. */
function listing(text: string, options: ManualOptions): HTMLElement {
  const name = /^# (\S+\.game)\n/.exec(text)?.[1] ?? t("untitled.game");
  return html(
    "div",
    { class: "examples" },
    html("pre", { class: "program", tabindex: 0 }, coloured(text.trimEnd(), options)),
    button({ class: "small" }, () => options.edit(name, text), icon("editor"), t("Open in the editor")),
  );
}

function article(page: string, options: ManualOptions): HTMLElement {
  const element = html("article", { lang: page === inEnglish(page) ? "en" : pageLanguage() });
  element.innerHTML = pages[page]?.html ?? "";
  const examples: Example[] = [];
  for (const code of element.querySelectorAll("pre > code")) {
    const block = code.parentElement;
    if (code.className === "language-grundy") block?.replaceWith(transcript(code.textContent, examples, options));
    else if (code.className === "language-game") block?.replaceWith(listing(code.textContent, options));
    else block?.setAttribute("tabindex", "0");
  }
  for (const table of element.querySelectorAll("table")) table.tabIndex = 0;
  return element;
}

export function createManual(parent: HTMLElement, options: ManualOptions): void {
  const chooser = labelled(html("select", { class: "chooser" }), () => t("Page of the manual"));
  const reader = html("div", { class: "scrolling manual" });
  let current = "tutorial.md";
  const show = (page: string, heading = ""): void => {
    current = chooser.value = inEnglish(page);
    reader.replaceChildren(article(page, options));
    const target = [...reader.querySelectorAll<HTMLElement>("[data-anchor]")].find(
      ({ dataset }) => dataset.anchor === heading,
    );
    reader.scrollTop = target?.offsetTop ?? 0;
  };
  chooser.addEventListener("change", () => show(translation(chooser.value)));
  reader.addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    if (!link?.dataset.page) return;
    event.preventDefault();
    show(link.dataset.page, link.dataset.heading);
    chooser.focus();
  });
  parent.append(html("div", { class: "toolbar" }, chooser), reader);
  inEachLanguage(() => {
    const names = Object.keys(pages).filter((page) => page === inEnglish(page));
    chooser.replaceChildren(
      ...names.map((page) => html("option", { value: page }, pages[translation(page)]?.title ?? page)),
    );
    show(translation(current));
  });
}
