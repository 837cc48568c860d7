/** What is said around a match: questions, hints, errors and the review, and why it is not as the user may expect. */

import type { Line } from "../context/protocol";
import { button, html, setChildren, write } from "../dom";
import { t } from "../language";
import type { MatchLine } from "./data";
import { moveButton, type MoveActions } from "./lists";
import type { Match } from "./match";

export interface RemarksOptions {
  render(line: Line): HTMLElement;
  moveActions(): MoveActions;
  /** A question about how to set the match up has been answered. */
  onAnswer(): void;
}

const cautionDelayMilliseconds = 1500;

function answerText(answer: string): string {
  return { me: t("me"), friend: t("Play against a friend") }[answer] ?? answer;
}

export class Remarks {
  readonly element = html("div", { class: "remarks", "aria-live": "polite" });
  readonly caution = html("p", { class: "caution", role: "status" });
  /** Why the open match is not as the form or the editor would have it. */
  advice: (() => string) | null = null;
  private shown: MatchLine[] = [];
  private cautionTimer = 0;

  constructor(
    private readonly match: Match,
    private readonly options: RemarksOptions,
  ) {}

  private drawLine(line: MatchLine): HTMLElement {
    const actions = this.options.moveActions();
    const { move, moves, question, result } = line;
    if (moves?.length)
      return html(
        "div",
        { class: "chooser-bar" },
        ...moves.map((found) => moveButton(found, actions, { withResult: true })),
      );
    if (question) {
      const answer = (word: string): void => void this.match.answer(word).then(() => this.options.onAnswer());
      const buttons = question.answers.map((word) => button({}, () => answer(word), answerText(word)));
      return html(
        "div",
        { class: "remark" },
        html("p", {}, question.answers.includes("me") ? t("Who starts?") : t("Which side?")),
        ...buttons,
      );
    }
    if (!move || typeof result !== "string") return this.options.render(line);
    return html(
      "div",
      { class: "remark hinted" },
      html("p", {}, result),
      button({ class: "small" }, () => actions.play(move), t("Play it")),
    );
  }

  private drawLines(): void {
    const { question, review, remarks } = this.match;
    const lines = [...remarks, question, review].filter((line) => line !== null);
    if (lines.length === this.shown.length && lines.every((line, index) => line === this.shown[index])) return;
    this.shown = lines;
    setChildren(this.element, ...lines.map((line) => this.drawLine(line)));
    this.element.classList.toggle("review", review !== null && remarks.length === 0);
  }

  private drawCaution(isAgainstGrundy: boolean): void {
    const { isOpen, isBusy, isStarting, remarks, state } = this.match;
    const isGrundys = isStarting || !isBusy ? isAgainstGrundy : state?.mover === "grundy";
    const wasStopped = remarks.some(({ kind }) => kind === "interrupted" || kind === "limit");
    const words = [
      isGrundys &&
        (isBusy || wasStopped) &&
        t("grundy must solve a position to play it. One that is too large can be played against a friend."),
      isOpen && wasStopped && !isBusy && t("The match is as it was before."),
      isOpen && this.advice?.(),
    ].filter(Boolean);
    // Most answers come at once, and a screen reader must not be told of those.
    clearTimeout(this.cautionTimer);
    this.cautionTimer = window.setTimeout(
      () => write(this.caution, words.join(" ")),
      isBusy ? cautionDelayMilliseconds : 0,
    );
  }

  draw(isAgainstGrundy: boolean): void {
    this.drawCaution(isAgainstGrundy);
    this.drawLines();
  }

  /** The next drawing starts afresh, as it must in another language. */
  forget(): void {
    this.shown = [];
  }
}
