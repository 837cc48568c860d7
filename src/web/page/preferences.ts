/** The page's language and theme. */
import catalogues from "embedded:catalogues";
import type { Language } from "../context/protocol";
import { setCatalogue } from "../language";
import { store, storedText } from "./storage";

export const languageNames: Record<Language, string> = { en: "English", fr: "Français" };

export function isLanguage(code: string): code is Language {
  return Object.hasOwn(languageNames, code);
}

export function pageLanguage(): Language {
  const code = document.documentElement.lang;
  return isLanguage(code) ? code : "en";
}

export function setPageLanguage(language: Language): void {
  document.documentElement.lang = language;
  setCatalogue(catalogues[language] ?? {});
}

/** Takes the user's earlier choices, or else the browser's. */
export function applyPreferences(): void {
  const wanted = [storedText("language") ?? "", ...navigator.languages.map((name) => name.replace(/-.*/, ""))];
  setPageLanguage(wanted.find(isLanguage) ?? "en");
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = (): void => {
    document.documentElement.dataset.theme = storedText("theme") ?? (dark.matches ? "dark" : "light");
  };
  dark.addEventListener("change", follow);
  follow();
}

export function switchTheme(): void {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  store("theme", dataset.theme);
}
