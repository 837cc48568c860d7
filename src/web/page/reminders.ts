/** Says that the console and the matches do not yet have the rules that the editor shows. */
import { button, html } from "../dom";
import { t } from "../language";
import { inEachLanguage, words } from "./widgets";
import { isProgram, nameOf, type Workspace } from "./workspace";

export class Reminders {
  /** The text that each file had when its definitions were last taken. */
  private readonly taken = new Map<string, string | undefined>();
  private readonly updates: (() => void)[] = [];
  private path = "";

  constructor(private readonly workspace: Workspace) {
    workspace.watch(() => this.update());
    inEachLanguage(() => this.update());
  }

  create(run: (path: string) => void): HTMLElement {
    const text = html("p");
    const action = button(
      { class: "small" },
      () => run(this.path),
      words(() => t("Run it")),
    );
    const element = html("div", { class: "reminder", hidden: true }, text, action);
    this.updates.push(() => {
      const now = this.workspace.get(this.path)?.text;
      element.hidden = !isProgram(this.path) || !now?.trim() || now === this.taken.get(this.path);
      const name = nameOf(this.path);
      text.textContent = this.taken.has(this.path)
        ? t("{name} has changed since it was run.", { name })
        : t("{name} has not been run.", { name });
    });
    this.update();
    return element;
  }

  follow(path: string): void {
    this.path = path;
    this.update();
  }

  noteRun(path: string, text: string | undefined): void {
    this.taken.set(path, text);
    this.update();
  }

  private update(): void {
    for (const update of this.updates) update();
  }
}
