/** The score of the open file, if an exercise marks it. It is worked out again whenever the typing pauses. */
import "./score.css";
import { Status, type Context, type Mark, type Marking } from "../context/protocol";
import { html, withCode } from "../dom";
import { t } from "../language";
import { pageLanguage } from "./header";
import { reportElement } from "./result";
import { store, storedText } from "./storage";
import { icon, inEachLanguage, words } from "./widgets";
import { nameOf, type Workspace } from "./workspace";

const pause = 500;

export function scoreText([earned, worth]: [number, number]): string {
  const number = (points: number): string => points.toLocaleString(pageLanguage());
  return t("{earned} of {worth}", { earned: number(earned), worth: number(worth) });
}

function markRow(mark: Mark, index: number): HTMLElement {
  const passed = mark.status === Status.ok;
  return html(
    "li",
    { class: passed ? "passed" : "failed" },
    icon(passed ? "passed" : "close"),
    html("strong", {}, mark.label ?? String(index + 1)),
    html(
      "div",
      {},
      passed ? html("p", {}, t("Correct")) : html("span", { class: "unseen" }, t("Not yet right")),
      !passed && html("p", {}, ...withCode(mark.hint || (mark.details ? "" : t("Not yet right")))),
      !passed && mark.details !== "" && html("pre", {}, ...withCode(mark.details)),
    ),
    html("span", { class: "points" }, scoreText([passed ? mark.worth : 0, mark.worth])),
  );
}

export class Score {
  private readonly total = html("strong", { role: "status" });
  private readonly bar = html("progress", { "aria-hidden": "true", value: 0 });
  private readonly list = html("ol", { tabindex: 0 });
  private readonly student = html("input", {
    value: storedText("student") ?? "",
    autocomplete: "off",
    autocapitalize: "off",
  });
  private readonly studentField = html(
    "label",
    { class: "student" },
    words(() => t("Your name, as your teacher has it")),
    this.student,
  );
  readonly element = html(
    "details",
    { class: "score", open: true, hidden: true },
    html(
      "summary",
      {},
      html(
        "span",
        {},
        words(() => t("Score")),
      ),
      this.bar,
      this.total,
    ),
    this.studentField,
    this.list,
  );
  private path = "";
  /** All that the marks on show depend on. */
  private marked = "";
  private timer = 0;
  private isBusy = false;

  /** The context is one of its own, so that an endless answer holds nothing else up. */
  constructor(
    private readonly workspace: Workspace,
    private readonly context: () => Context,
  ) {
    this.student.addEventListener("input", () => {
      store("student", this.student.value);
      this.schedule(pause);
    });
    workspace.watch(() => this.schedule(pause));
    inEachLanguage(() => this.schedule(0));
  }

  follow(path: string): void {
    this.path = path;
    this.marked = "";
    this.list.replaceChildren();
    this.total.textContent = "";
    this.bar.value = 0;
    this.schedule(0);
  }

  private schedule(delay: number): void {
    this.element.hidden = this.workspace.get(this.path)?.exercise === undefined;
    clearTimeout(this.timer);
    if (!this.element.hidden) this.timer = window.setTimeout(() => void this.mark(), delay);
  }

  private async mark(): Promise<void> {
    const { path } = this;
    const { text = "", exercise = "" } = this.workspace.get(path) ?? {};
    const files = this.workspace.texts();
    const id = this.student.value.trim() || "student";
    const inputs = JSON.stringify([path, id, exercise, pageLanguage(), files]);
    if (inputs === this.marked) return;
    if (this.isBusy) {
      this.context().stop();
      this.schedule(pause);
      return;
    }
    this.studentField.hidden = !files[exercise]?.includes("student_id");
    this.isBusy = true;
    this.element.classList.add("pending");
    void this.context().setFiles(files);
    const marking = await this.context().mark(exercise, { id, name: nameOf(path), text });
    this.isBusy = false;
    if (marking.status === Status.interrupted || path !== this.path) return;
    this.element.classList.remove("pending");
    this.marked = inputs;
    this.show(marking);
  }

  private show({ status, marks, errors }: Marking): void {
    if (status !== Status.ok) {
      this.total.textContent = t("The exercise has a mistake");
      this.bar.value = 0;
      this.list.replaceChildren(...errors.map((line) => html("li", { class: "mistake" }, reportElement(line))));
      return;
    }
    const sum = (some: Mark[]): number => some.reduce((total, { worth }) => total + worth, 0);
    const score: [number, number] = [sum(marks.filter((mark) => mark.status === Status.ok)), sum(marks)];
    this.total.textContent = scoreText(score);
    this.bar.value = score[0] / (score[1] || 1);
    this.list.replaceChildren(...marks.map(markRow));
    this.workspace.update(this.path, { score });
  }
}
