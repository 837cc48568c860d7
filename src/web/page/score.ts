/** The score of the open file, if an exercise marks it. It is worked out again whenever the typing pauses. */
import "./score.css";
import { Status, type Context, type Mark, type Marking } from "../context/protocol";
import { html, withCode } from "../dom";
import { t } from "../language";
import { pageLanguage } from "./preferences";
import { reportElement } from "./result";
import { linkLimits } from "./runner";
import { store, storedText } from "./storage";
import { icon, inEachLanguage, words } from "./widgets";
import { nameOf, originOf, withNamedFiles, type Workspace } from "./workspace";

const pause = 500;
/** For each check, as in `--mark`. */
const limits = { seconds: 5, bytes: 512 << 20 };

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

  /** The context is one of its own, so that a slow answer holds up neither the editor nor the console. */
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
    this.studentField.hidden = true;
    this.clear("");
    this.schedule(0);
  }

  private schedule(delay: number): void {
    this.element.hidden = this.workspace.get(this.path)?.exercise === undefined;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.mark(), delay);
  }

  /** Empty unless the exercise depends on who the student is. `--mark` takes this from the name of the file. */
  get studentId(): string {
    return this.studentField.hidden
      ? ""
      : this.student.value
          .trim()
          .normalize()
          .replace(/^\.|[/\\:*?"<>|~\p{C}]/gu, "_");
  }

  private async mark(): Promise<void> {
    if (this.isBusy) {
      this.context().stop();
      this.schedule(pause);
      return;
    }
    const { path } = this;
    const { text = "", exercise } = this.workspace.get(path) ?? {};
    if (exercise === undefined) return;
    const files = this.workspace.texts();
    this.studentField.hidden = !withNamedFiles([exercise], files).some((own) => files[own]?.includes("student_id"));
    const id = this.studentId;
    const inputs = JSON.stringify([path, id, exercise, pageLanguage(), files]);
    if (inputs === this.marked) return;
    this.marked = "";
    if (!this.studentField.hidden && !id) {
      this.clear(t("Enter your name"));
      return;
    }
    this.isBusy = true;
    this.element.classList.add("pending");
    void this.context().setLimits(originOf(path) === "link" ? { ...limits, bytes: linkLimits.bytes } : limits);
    void this.context().setFiles(files);
    const marking = await this.context().mark(exercise, { id: id || "student", name: nameOf(path), text });
    this.isBusy = false;
    if (marking.status === Status.interrupted || path !== this.path) return;
    this.marked = inputs;
    this.show(marking);
  }

  private clear(total: string): void {
    this.element.classList.remove("pending");
    this.total.textContent = total;
    this.bar.value = 0;
    this.list.replaceChildren();
  }

  private show({ status, marks, count, earned, worth, errors }: Marking): void {
    if (status !== Status.ok) {
      this.clear(t("The exercise has a mistake"));
      this.list.append(...errors.slice(0, 20).map((line) => html("li", { class: "mistake" }, reportElement(line))));
      return;
    }
    this.clear(scoreText([earned, worth]));
    this.bar.value = earned / (worth || 1);
    this.list.append(...marks.map(markRow));
    if (count > marks.length)
      this.list.append(
        html("li", { class: "mistake" }, t("Checks not listed: {count}", { count: count - marks.length })),
      );
    this.workspace.update(this.path, { score: [earned, worth] });
  }
}
