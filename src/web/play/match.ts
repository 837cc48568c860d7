/** The conversation with the core during a match, and what it has said so far. */

import { Status, type Line, type Listener, type Reply } from "../context/protocol";
import {
  isOfMatch,
  reportOf,
  scenesOf,
  type MatchLine,
  type Move,
  type Review,
  type State,
  type Turn,
  type Values,
} from "./data";
import { mostDrawn } from "./parts";
import type { Memory } from "./sketch";

export interface MatchContext {
  run(text: string, listener: Listener): Promise<Reply>;
  answer(line: string, listener: Listener): Promise<Reply>;
  hasMistake(text: string): Promise<boolean>;
}

/** The most moves that `show all` gives. */
const mostMoves = 20000;
/** A player's own move is left in view for this long before grundy's. */
const pauseMilliseconds = 550;

const freshMemory = (): Memory => ({ extents: new Map(), coinOrigins: new Set(), trail: [] });

export class Match {
  isOpen = false;
  isBusy = false;
  isStarting = false;
  question: MatchLine | null = null;
  state: State | null = null;
  /** Null unless a person is to move. */
  turn: Turn | null = null;
  values: Values | null = null;
  review: (MatchLine & { result: Review }) | null = null;
  /** What the last answer had to say besides: a hint, a refusal, an error. */
  remarks: MatchLine[] = [];
  memory = freshMemory();
  private wantsValues = false;
  /** It changes when the match does, so that a late reply is dropped. */
  private serial = 0;

  constructor(
    private readonly core: MatchContext,
    private readonly onChange: () => void,
  ) {}

  private reset(): void {
    this.question = this.state = this.turn = this.values = this.review = null;
    this.memory = freshMemory();
  }

  private takeState(state: State): void {
    if (state.history.length > 0) this.memory.trail[state.history.length - 1] = state;
    this.state = state;
  }

  private take(lines: MatchLine[], reply: Reply): void {
    const advances = lines.some(isOfMatch);
    // The core takes back the whole of an answer that fails.
    const fails = reply.status !== Status.ok && reply.status !== Status.checkFailed;
    this.remarks = lines.filter(
      (line) => line.error !== undefined || (!advances && reportOf(line)?.report !== "values"),
    );
    this.isOpen = reply.prompt !== null;
    for (const line of fails ? [] : lines) {
      const report = reportOf(line);
      if (line.state ?? line.question)
        [this.question, this.turn, this.values] = [line.question ? line : null, null, null];
      if (line.state) this.takeState(line.state);
      if (report?.report === "show" && line.state) this.turn = report;
      if (report?.report === "values") this.values = report;
      if (report?.report !== "play") continue;
      this.review = { ...line, result: report };
      this.takeState(report.state);
    }
    if (!this.isOpen) this.question = this.turn = this.values = null;
  }

  /** False if the match was replaced meanwhile. */
  private async call(send: (listener: Listener) => Promise<Reply>, isNew = false): Promise<boolean> {
    const serial = this.serial;
    const before = { state: this.state, turn: this.turn, values: this.values };
    const lines: MatchLine[] = [];
    let shownAt = -Infinity;
    this.isBusy = true;
    this.onChange();
    const reply = await send((output) => {
      if (output.event !== "line") return;
      const line = output.line as MatchLine;
      lines.push(line);
      if (line.state?.mover !== "grundy" || isNew || serial !== this.serial) return;
      this.takeState(line.state);
      [this.turn, this.values, this.remarks, shownAt] = [null, null, [], performance.now()];
      this.onChange();
    });
    const pause = matchMedia("(prefers-reduced-motion: reduce)").matches
      ? 0
      : shownAt + pauseMilliseconds - performance.now();
    if (pause > 0) await new Promise((resolve) => setTimeout(resolve, pause));
    if (serial !== this.serial) return false;
    Object.assign(this, before);
    if (isNew && reply.status === Status.ok) this.reset();
    this.take(lines, reply);
    return true;
  }

  /** A drawing that shows a whole part should have all its moves. */
  private lacksMoves(): boolean {
    const { turn, state } = this;
    if (!turn || !state || (turn.move_count ?? Infinity) > mostMoves) return false;
    return turn.partial.some((index) => scenesOf(state)[index]?.piles.every((pile) => BigInt(pile.size) <= mostDrawn));
  }

  /** Asks for whatever else the turn needs, and then lets the user go on. */
  private async settle(): Promise<void> {
    const { remarks } = this;
    const ask = (line: string): Promise<boolean> => this.call((listener) => this.core.answer(line, listener));
    if (remarks.length === 0 && this.lacksMoves() && !(await ask("show all"))) return;
    if (this.turn && this.wantsValues && !this.values && remarks.length === 0 && !(await ask("values"))) return;
    this.isBusy = false;
    this.onChange();
  }

  /** A position with a mistake is run alone, so that the message quotes only what was typed. */
  async begin(position: string, statement: string): Promise<void> {
    const send = async (listener: Listener): Promise<Reply> =>
      this.core.run((await this.core.hasMistake(position)) ? position : statement, listener);
    this.serial++;
    this.isStarting = true;
    const isCurrent = await this.call(send, true);
    this.isStarting = false;
    if (isCurrent) await this.settle();
  }

  /** Other statements may have run before `play`, and may have failed after it. */
  adopt(lines: Line[], reply: Reply): void {
    this.serial++;
    this.reset();
    const own = lines as MatchLine[];
    const start = own.findLastIndex((line, index) => index > 0 && (line.question ?? line.state?.history.length === 0));
    this.take(own.slice(Math.max(0, start)), { ...reply, status: Status.ok });
    if (this.isOpen) this.review = null;
    void this.settle();
  }

  async answer(line: string): Promise<void> {
    if (this.isBusy || !this.isOpen) return;
    if (await this.call((listener) => this.core.answer(line, listener))) await this.settle();
  }

  play(move: Move): Promise<void> {
    return this.answer(move.label ?? String(move.result));
  }

  get hinted(): Move | null {
    return this.remarks.at(-1)?.move ?? null;
  }

  get shownValues(): Values | null {
    return this.wantsValues ? this.values : null;
  }

  showValues(isWanted: boolean): void {
    this.wantsValues = isWanted;
    if (isWanted && this.turn && !this.values) void this.answer("values");
    this.onChange();
  }

  close(): void {
    this.serial++;
    this.isOpen = this.isBusy = false;
    this.question = this.turn = this.values = null;
    this.onChange();
  }
}
