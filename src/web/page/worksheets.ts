/** The list of worksheets, with the score of each that has been started. */
import course from "embedded:course";
import { button, html } from "../dom";
import { t } from "../language";
import { pageLanguage } from "./preferences";
import { scoreText } from "./score";
import { icon, inEachLanguage } from "./widgets";
import { comparePaths, folderOf, nameOf, type Workspace } from "./workspace";

export function createWorksheets(parent: HTMLElement, workspace: Workspace, open: (path: string) => void): void {
  const list = html("div", { class: "scrolling worksheets" });
  const card = (path: string, text: string): HTMLElement => {
    const marking = `${folderOf(path)}marking/${nameOf(path)}`;
    const exercise = marking in course ? marking : undefined;
    const start = (): void => {
      if (!workspace.get(path)) workspace.set(path, { text, exercise });
      open(path);
    };
    const { score } = workspace.get(path) ?? {};
    const title = exercise ? (/:\s*(.*)/.exec(text)?.[1] ?? "") : t("The course's examples, worked");
    return button(
      { class: "card" },
      start,
      html("span", { class: "number" }, exercise ? String(parseInt(nameOf(path))) : icon("run")),
      html("strong", {}, title),
      score ? html("span", { class: score[0] === score[1] ? "points full" : "points" }, scoreText(score)) : null,
    );
  };
  const fill = (): void => {
    const folder = pageLanguage() === "en" ? "course/" : `course/${pageLanguage()}/`;
    const sheets = Object.entries(course).filter(([path]) => folderOf(path) === folder);
    sheets.sort(([a], [b]) => comparePaths(a, b));
    list.replaceChildren(
      html("h2", {}, t("Worksheets")),
      html("p", {}, t("Each opens in the editor, and is marked as you type. Run it to try your rules in the console.")),
      ...sheets.map(([path, text]) => card(path, text)),
    );
  };
  workspace.watch(fill);
  inEachLanguage(fill);
  parent.append(list);
}
