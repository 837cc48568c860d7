/** The bar at the top: the name, the language, the theme, and what the page is made of. */
import type { Language } from "../context/protocol";
import { html, svg } from "../dom";
import { t } from "../language";
import { isLanguage, languageNames, pageLanguage, setPageLanguage, switchTheme } from "./preferences";
import { store } from "./storage";
import { iconButton, labelled, openDialog, reword, words } from "./widgets";

/** Nim piles of 1, 2 and 3. */
function logo(): SVGSVGElement {
  const counters = [1, 2, 3].flatMap((size) =>
    Array.from({ length: size }, (_, height) => svg("circle", { cx: 8 * size - 4, cy: 20 - 8 * height, r: 3.4 })),
  );
  return svg("svg", { class: "logo", viewBox: "0 0 24 24", "aria-hidden": "true" }, ...counters);
}

function showAbout(): void {
  const licences = html("pre", { tabindex: 0 }, document.getElementById("licences")?.textContent ?? "");
  const keys: [string, string][] = [
    [t("Ctrl+Enter"), t("Run the file")],
    [t("Ctrl+S"), t("Download the file")],
    [t("Ctrl+Space"), t("Complete a word")],
    ["F1, F12", t("Show a word's help, or its definition")],
    ["F8", t("Go to the next mistake")],
    ["Ctrl+F", t("Find and replace")],
    ["Ctrl+/", t("Comment out the selected lines")],
    ["Ctrl+.", t("Stop the work in progress")],
    ["Alt+1 … Alt+6", t("Go to a view")],
    ["↑ ↓", t("Recall statements in the console")],
  ];
  openDialog(
    t("About this page"),
    html(
      "p",
      {},
      t(
        "All of grundy runs in this page, which sends nothing anywhere. Your files are kept by this browser, so download those that matter to you.",
      ),
    ),
    html(
      "dl",
      { class: "keys" },
      ...keys.flatMap(([key, use]) => [html("dt", {}, html("kbd", {}, key)), html("dd", {}, use)]),
    ),
    html("details", { class: "licences" }, html("summary", {}, t("Licences of the libraries in this page")), licences),
  );
}

export function createHeader(onLanguage: (language: Language) => Promise<void>): HTMLElement {
  const options = Object.entries(languageNames).map(([code, name]) =>
    html("option", { value: code, lang: code, selected: code === pageLanguage() }, name),
  );
  const languages = labelled(html("select", { class: "quiet" }, ...options), () => t("Language"));
  languages.addEventListener("change", () => {
    if (!isLanguage(languages.value)) return;
    store("language", languages.value);
    setPageLanguage(languages.value);
    void onLanguage(languages.value);
    reword();
  });
  return html(
    "header",
    {},
    html("h1", {}, logo(), "grundy"),
    html(
      "p",
      {},
      words(() => t("Write a game. Ask who wins, and why.")),
    ),
    languages,
    iconButton("theme", () => t("Switch between light and dark"), switchTheme),
    iconButton("about", () => t("About this page"), showAbout),
  );
}
