/** The library, as the core's `games`, `help` and `source` describe it. */
import type { Context, Line } from "../context/protocol";
import { button, html } from "../dom";
import { colourSoon } from "../editor/editor";
import { t } from "../language";
import { reportElement } from "./result";
import { buttonRow, icon, inEachLanguage } from "./widgets";

export interface LibraryOptions {
  idle: () => Context;
  play: (position: string) => void;
  ask: (statement: string) => void;
  edit: (name: string, text: string) => void;
}

/** The sections of the document of `games`. */
interface Family {
  type: string;
  heading: { text: string };
  blocks: { heading: string; blocks: { phrase: string }[] }[];
}

async function firstLine(context: Context, statement: string): Promise<Line> {
  const lines: Line[] = [];
  await context.run("<library>", statement, 0, (output) => output.event === "line" && lines.push(output.line));
  return lines[0] ?? {};
}

async function description(name: string, options: LibraryOptions): Promise<HTMLElement[]> {
  const help = await firstLine(options.idle(), `help ${name}`);
  const source = String((await firstLine(options.idle(), `source ${name}`)).result);
  const example = /^## Example: (.*)/m.exec(source)?.[1] ?? name;
  const rules = source.replace(/^##.*\n/gm, "");
  const summary = reportElement(help);
  // The line that says how to ask for the rules gives way to the rules.
  if (rules.startsWith("game")) summary.querySelector(".detail > div > p:last-child")?.remove();
  return [
    summary,
    colourSoon(options.idle(), html("pre", { class: "listing", tabindex: 0 }, rules)),
    buttonRow(
      button({ class: "primary small" }, () => options.play(example), icon("play"), t("Play")),
      button({ class: "small" }, () => options.ask(`explain ${example}`), t("Explain")),
      button({ class: "small" }, () => options.edit(`${name}.game`, `${rules}\n\n${example}\n`), t("Edit a copy")),
    ),
  ];
}

function entry(usage: string, summary: string, options: LibraryOptions): HTMLElement {
  const details = html("details", {}, html("summary", {}, html("code", {}, usage), html("span", {}, summary)));
  const describe = async (): Promise<void> =>
    details.append(...(await description(usage.replace(/\W.*/, ""), options)));
  details.addEventListener("toggle", () => void describe(), { once: true });
  return details;
}

function filter(list: HTMLElement, sought: string): void {
  const plain = (text: string): string =>
    text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase();
  for (const family of list.querySelectorAll("section")) {
    const title = family.querySelector("h2")?.textContent ?? "";
    for (const game of family.querySelectorAll("details")) {
      game.hidden = !plain(`${title} ${game.firstChild?.textContent ?? ""}`).includes(plain(sought.trim()));
    }
    family.hidden = !family.querySelector("details:not([hidden])");
  }
}

export function createLibrary(parent: HTMLElement, options: LibraryOptions): void {
  const search = html("input", { type: "search" });
  const list = html("div", { class: "scrolling library" });
  const none = html("p", { class: "no-match" });
  const fill = async (): Promise<void> => {
    const families = ((await firstLine(options.idle(), "games")).document ?? []) as Family[];
    const sections = families
      .filter(({ type }) => type === "section")
      .map(({ heading, blocks }) =>
        html(
          "section",
          {},
          html("h2", {}, heading.text),
          ...blocks.map((game) => entry(game.heading, game.blocks[0]?.phrase ?? "", options)),
        ),
      );
    list.replaceChildren(...sections, none);
    filter(list, search.value);
  };
  search.addEventListener("input", () => filter(list, search.value));
  inEachLanguage(() => {
    search.ariaLabel = search.placeholder = t("Find a game");
    none.textContent = t("No game of the library matches. You can write it in the editor.");
    void fill();
  });
  parent.append(html("div", { class: "toolbar" }, search), list);
}
