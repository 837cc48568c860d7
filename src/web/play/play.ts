/** The view in which a match is played. */

import "./play.css";
import type { Line, Reply } from "../context/protocol";
import { button, html, onSubmit, setChildren, write } from "../dom";
import { t } from "../language";
import { sceneIndexOf, sitesOf, type State, type Turn, type Values } from "./data";
import { MatchForm } from "./form";
import { touchedByMove } from "./gestures";
import { chooser, legalMoves, movesSoFar, type MoveActions } from "./lists";
import { Match, type MatchContext } from "./match";
import { partsOf, type Part } from "./parts";
import { Remarks } from "./remarks";
import { Selection } from "./selection";
import { valuesByLabel } from "./sketch";
import { Stage } from "./stage";

export interface PlayOptions extends MatchContext {
  render(line: Line): HTMLElement;
  onStart(position: string): void;
  /** It goes just below the form. */
  reminder: HTMLElement;
}

export interface PlayView {
  /** Begins a match from the text of a position. */
  start(position: string): void;
  /** Fills the position box, unless a match is open. */
  suggest(position: string): void;
  /** Takes over the match that a run of `play` has begun. */
  adopt(lines: Line[], reply: Reply): void;
  /** The language has changed. */
  refresh(): void;
  /** A call has ended with no match open, as when the worker was replaced. */
  closed(): void;
  /** Something has been defined while a match is open. */
  redefined(): void;
}

const stagePadding = 24;

function legendOf({ grids }: Values): string {
  return [
    grids.length > 0 && t("A place shows the value with the token there."),
    t("A label shows the value that the move leaves, and ★ leads to a winning move."),
  ]
    .filter(Boolean)
    .join(" ");
}

class View implements PlayView {
  private readonly match: Match;
  private readonly remarks: Remarks;
  private readonly form = new MatchForm(
    () => this.start(this.form.position.value),
    () => this.restartIfFresh(),
  );
  private readonly stage = new Stage({
    click: (key) => this.click(key),
    preview: (key) => (this.selection.confirms(key) ? [] : (this.selection.after(key)?.touched ?? [])),
    numberBox: (part) => this.numberBox(part),
  });
  private readonly status = html("p", { class: "status" });
  private readonly lastMove = html("p", { class: "last-move" });
  private readonly summary = html("p", { class: "summary", "aria-live": "polite" });
  private readonly legend = html("p", { class: "legend" });
  private readonly chooser = html("div", { class: "chooser-bar" });
  private readonly commands = {
    undo: button({ class: "small undo" }, () => void this.match.answer("undo")),
    hint: button({ class: "small hint" }, () => void this.match.answer("hint")),
    resign: button({ class: "small resign" }, () => void this.match.answer("resign")),
    again: button({ class: "small again primary" }, () => this.start(this.position)),
  };
  private readonly valuesSwitch = html("input", { type: "checkbox", role: "switch" });
  private readonly valuesName = html("span");
  private readonly typed = html("input", {
    name: "move",
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  private readonly send = html("button", {});
  private readonly legal = { title: html("summary"), list: html("div", { class: "list" }) };
  private readonly legalBox = html(
    "details",
    { class: "legal" },
    this.legal.title,
    this.legal.list,
    onSubmit(html("form", { class: "entry" }, this.typed, this.send), () => void this.sendTyped()),
  );
  private readonly history = { title: html("summary"), list: html("div", { class: "list" }) };
  private readonly table = html(
    "div",
    { class: "table" },
    html(
      "div",
      { class: "heading" },
      html("div", { role: "status" }, this.status, this.lastMove),
      html(
        "div",
        { class: "commands" },
        ...Object.values(this.commands),
        html("label", { class: "switch" }, this.valuesSwitch, this.valuesName),
      ),
    ),
    this.stage.element,
    this.chooser,
    this.summary,
    this.legend,
  );
  private readonly lists = html(
    "div",
    { class: "lists" },
    this.legalBox,
    html("details", { class: "history", open: true }, this.history.title, this.history.list),
  );
  private readonly intro = html("div", { class: "intro" });
  private readonly element = html("div", { class: "match" });

  private selection = Selection.of([], null);
  private selectionTurn: Turn | null = null;
  /** The text from which the match was begun. */
  private position = "";
  private width = 0;

  constructor(
    parent: HTMLElement,
    private readonly options: PlayOptions,
  ) {
    this.match = new Match(options, () => this.draw());
    this.remarks = new Remarks(this.match, {
      render: (line) => options.render(line),
      moveActions: () => this.moveActions(this.match.state),
      onAnswer: () => this.showChoices(),
    });
    const { caution, element: remarks } = this.remarks;
    const body = html("div", { class: "match-body" }, caution, this.intro, this.table, remarks, this.lists);
    this.element.append(this.form.element, options.reminder, body);
    this.valuesSwitch.addEventListener("change", () => this.match.showValues(this.valuesSwitch.checked));
    this.legalBox.addEventListener("toggle", () => this.drawLists());
    this.element.addEventListener(
      "keydown",
      (event) => event.key === "Escape" && this.selection.previous && this.select(this.selection.root),
    );
    new ResizeObserver(
      () => this.stage.element.clientWidth !== this.width && this.stage.element.clientWidth > 0 && this.draw(),
    ).observe(this.element);
    parent.append(this.element);
    this.draw();
  }

  start(position: string): void {
    if (this.match.isStarting) return;
    this.form.fill(position);
    this.options.onStart(position);
    const { advice } = this.remarks;
    this.remarks.advice = null;
    void this.match.begin(position, this.form.statement(position)).then(() => {
      if (this.match.remarks.some((line) => line.error !== undefined)) {
        this.advise(advice);
        return;
      }
      this.position = position;
      if (this.match.state?.mover && !this.match.state.side) this.form.noteImpartial(position);
    });
  }

  suggest(position: string): void {
    if (!this.match.isOpen) this.form.fill(position);
  }

  adopt(lines: Line[], reply: Reply): void {
    this.remarks.advice = null;
    this.match.adopt(lines, reply);
    this.position = String(this.match.state?.start ?? this.match.question?.question?.start ?? this.position);
    this.form.fill(this.position);
    this.showChoices();
  }

  refresh(): void {
    this.form.refresh();
    this.remarks.forget();
    if (this.match.turn) void this.match.answer("show");
    this.draw();
  }

  closed(): void {
    if (this.match.isOpen && !this.match.isBusy) this.match.close();
  }

  redefined(): void {
    this.advise(() => t("This match keeps the rules that it began with. Start another to use new ones."));
  }

  private advise(advice: (() => string) | null): void {
    this.remarks.advice = advice;
    this.draw();
  }

  /** Makes the form say how the match was set up. It is called before any person has moved. */
  private showChoices(): void {
    const { state } = this.match;
    if (state?.mover) this.form.choose(state.opponent, state.history.length > 0 ? "grundy" : "me", state.side);
  }

  /** A choice in the form takes effect at once, unless that would throw a person's moves away. */
  private restartIfFresh(): void {
    const { isOpen, state } = this.match;
    const hasMoved = state?.history.some(({ mover }) => mover !== "grundy");
    if (isOpen && this.form.position.value === this.position && !hasMoved) this.start(this.position);
    else if (isOpen) this.advise(() => t("This choice is for the next match that you start."));
  }

  private select(selection: Selection): void {
    this.selection = selection;
    this.draw();
  }

  private click(key: string): void {
    if (this.match.isBusy) return;
    const { selection } = this;
    const after = selection.after(key);
    const isNew = after?.clicks.at(-1) === key && after !== selection.previous;
    const chosen = selection.confirms(key) ? selection.proposal : isNew ? after.decided : undefined;
    if (chosen) void this.match.play(chosen.move);
    else if (after) this.select(after);
  }

  private async sendTyped(): Promise<void> {
    await this.match.answer(this.typed.value);
    if (this.match.remarks.length === 0) this.typed.value = "";
  }

  /** The one move that takes just so many counters is made at once. Otherwise those that use the number are offered. */
  private async findMoves(part: Part, number: string): Promise<void> {
    await this.match.answer(`moves ${number}`);
    const [line] = this.match.remarks;
    if (!line?.moves) return;
    const [only, other] = line.moves.filter((move) => sceneIndexOf(move) === part.index);
    const takes = only && sitesOf(only).some((site) => site.site === "counters" && String(site.count) === number);
    if (takes && !other) await this.match.play(only);
  }

  private numberBox(part: Part): HTMLElement | null {
    if (!this.match.turn) return null;
    const label = part.scene.piles.length > 0 ? t("How many to take") : t("A number in the move");
    const input = html("input", {
      inputmode: "numeric",
      pattern: "[0-9]{1,18}",
      required: true,
      placeholder: label,
      "aria-label": label,
    });
    const form = html("form", { class: "entry amount" }, input, html("button", { class: "small" }, t("OK")));
    return onSubmit(form, () => void this.findMoves(part, input.value));
  }

  private moveActions(state: State | null): MoveActions {
    return {
      play: (move) => void this.match.play(move),
      valueOf: valuesByLabel(this.match.shownValues),
      preview: (move) => this.stage.highlight(move && state ? touchedByMove(partsOf(state), move) : []),
    };
  }

  private drawCommands(state: State): void {
    const { turn, isOpen, review, shownValues } = this.match;
    const { undo, hint, resign, again } = this.commands;
    const last = state.history.at(-1);
    write(this.status, isOpen || review ? state.status : t("This match is no longer open."));
    write(
      this.lastMove,
      last
        ? t("{name}: {move}", { name: last.name, move: last.words })
        : state.document[0].misere
          ? t("Misère play: a player who cannot move wins.")
          : "",
    );
    write(this.summary, shownValues?.summary ?? "");
    write(this.legend, shownValues ? legendOf(shownValues) : "");
    this.status.dataset.mover = isOpen
      ? (state.side ?? state.mover ?? "")
      : review?.result.winner === "me"
        ? "won"
        : "";
    [undo.textContent, hint.textContent, resign.textContent, again.textContent] = [
      t("Undo"),
      t("Hint"),
      t("Resign"),
      t("Again"),
    ];
    this.valuesName.textContent = t("Values");
    undo.disabled = !turn || !state.can_undo;
    hint.disabled = resign.disabled = !turn;
    undo.hidden = hint.hidden = resign.hidden = !isOpen;
    again.hidden = isOpen;
  }

  private drawLists(): void {
    const { state, turn, review } = this.match;
    const count = turn?.move_count;
    this.legalBox.hidden = !this.match.isOpen;
    this.legal.title.textContent = typeof count === "number" ? t("Legal moves ({count})", { count }) : t("Legal moves");
    setChildren(
      this.legal.list,
      ...(turn && this.legalBox.open ? legalMoves(turn, this.selection, this.moveActions(state)) : []),
    );
    this.typed.ariaLabel = this.typed.placeholder = t("A move, or the position it leaves");
    this.send.textContent = t("OK");
    this.history.title.textContent = t("Moves so far ({count})", { count: state?.history.length ?? 0 });
    setChildren(this.history.list, state && movesSoFar(state, review?.result.blunders ?? []));
  }

  /** The controls in these are made anew, or may be switched off, so their focus must be handed on. */
  private losesFocus(): boolean {
    const active = document.activeElement;
    if (active === this.commands.undo) return !this.match.state?.can_undo;
    if (active === this.commands.hint || active === this.typed) return !this.match.isOpen;
    return [
      this.stage.element,
      this.chooser,
      this.remarks.element,
      this.legal.list,
      this.commands.resign,
      this.commands.again,
    ].some((part) => part.contains(active));
  }

  private draw(): void {
    const { state, turn, question, memory, isBusy, isOpen } = this.match;
    const handsOnFocus = this.losesFocus();
    if (turn !== this.selectionTurn || !turn) this.selection = Selection.of(state ? partsOf(state) : [], turn);
    this.selectionTurn = turn;
    this.element.ariaBusy = String(isBusy);
    this.table.hidden = this.lists.hidden = !state;
    this.intro.hidden = state !== null || question !== null;
    if (!this.intro.hidden)
      setChildren(
        this.intro,
        html("h2", {}, t("Play any game by clicking")),
        html("p", {}, t("Type a position above, from the library or from a game that you have written and run.")),
      );
    this.remarks.draw(this.form.isAgainstGrundy);
    this.drawLists();
    if (!state) {
      if (handsOnFocus) this.remarks.element.querySelector("button")?.focus();
      return;
    }
    this.drawCommands(state);
    this.width = this.stage.element.clientWidth;
    const { selection, match } = this;
    setChildren(
      this.chooser,
      ...(turn ? chooser(selection, this.moveActions(state), () => this.select(selection.root)) : []),
    );
    this.chooser.hidden = !isOpen;
    const moment = {
      state,
      selection,
      memory,
      values: match.shownValues,
      hinted: match.hinted,
      width: (this.width || 600) - stagePadding,
    };
    this.stage.draw(moment, t("Position: {position}", { position: state.position }), handsOnFocus);
    if (!handsOnFocus || isBusy) return;
    const isSettledByList = !this.stage.hasStops || (selection.next.size === 0 && !selection.proposal);
    if (!isOpen) this.commands.again.focus({ preventScroll: true });
    else if (isSettledByList) this.chooser.querySelector("button")?.focus();
  }
}

export function createPlayView(parent: HTMLElement, options: PlayOptions): PlayView {
  return new View(parent, options);
}
