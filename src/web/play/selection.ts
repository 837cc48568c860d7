/** A move that is being chosen: the clicks so far, and the legal moves that they leave. */

import { sceneIndexOf, type Move, type Turn } from "./data";
import { gesturesOf, touchedBy, type Gesture } from "./gestures";
import type { Part } from "./parts";

const lengthOf = (gesture: Gesture): number => gesture.ordered.length + gesture.rest.length;

/** Gestures that leave the same position are one choice. */
function distinct(gestures: Gesture[]): Gesture[] {
  return [...new Map(gestures.toReversed().map((gesture) => [gesture.move.result, gesture])).values()].reverse();
}

interface Legal {
  gestures: Gesture[];
  /** The moves that no gesture makes. */
  unplaced: Move[];
  /** The parts of which some moves are not known. */
  partial: number[];
}

export class Selection {
  /** For each key that may be clicked next, the gestures that go on with it. */
  readonly next = new Map<string, Gesture[]>();

  private constructor(
    readonly legal: Legal,
    readonly candidates: Gesture[],
    readonly clicks: string[],
    readonly previous: Selection | null,
  ) {
    for (const gesture of candidates) {
      const ordered = gesture.ordered[clicks.length];
      const made = clicks.slice(gesture.ordered.length);
      for (const key of ordered === undefined ? gesture.rest.filter((key) => !made.includes(key)) : [ordered]) {
        const others = this.next.get(key) ?? [];
        others.push(gesture);
        this.next.set(key, others);
      }
    }
  }

  /** A token that alone can move is in hand from the start. */
  static of(parts: Part[], turn: Turn | null): Selection {
    const legal: Legal = { gestures: [], unplaced: [], partial: turn?.partial ?? [] };
    for (const move of turn ? [...turn.moves, ...turn.ways] : []) {
      const part = parts[sceneIndexOf(move)];
      const gestures = part ? gesturesOf(part, move) : [];
      legal.gestures.push(...gestures);
      if (gestures.length === 0 && !move.label?.includes("/")) legal.unplaced.push(move);
    }
    const empty = new Selection(legal, legal.gestures, [], null);
    const [only, other] = empty.next.keys();
    return only?.startsWith("token") && !other ? new Selection(legal, legal.gestures, [only], null) : empty;
  }

  get root(): Selection {
    return this.previous?.root ?? this;
  }

  /** The moves for which nothing is left to click. */
  get complete(): Gesture[] {
    return distinct(this.candidates.filter((gesture) => lengthOf(gesture) === this.clicks.length));
  }

  /** The moves that are left, shortest first. */
  get choices(): Gesture[] {
    return distinct(this.candidates.toSorted((a, b) => lengthOf(a) - lengthOf(b)));
  }

  /** The move that the clicks most plainly point to. After two, that may be the least one that has them all. */
  get proposal(): Gesture | undefined {
    const [first, second] = this.choices;
    if (!this.previous || !first || (second && lengthOf(second) === lengthOf(first))) return undefined;
    const isOutlined = this.clicks.length >= Math.max(2, first.ordered.length);
    return isOutlined || lengthOf(first) === this.clicks.length ? first : undefined;
  }

  /** The proposal, if there is no other move that it could be. */
  get decided(): Gesture | undefined {
    const { proposal } = this;
    return proposal && this.choices.length === 1 && !this.legal.partial.includes(proposal.part.index)
      ? proposal
      : undefined;
  }

  /** What the move will touch, as far as that is settled. */
  get touched(): string[] {
    if (!this.previous) return [];
    const [first, ...others] = this.proposal ? [this.proposal] : this.candidates;
    let common = first ? touchedBy(first) : [];
    for (const other of others) {
      const own = new Set(touchedBy(other));
      common = common.filter((key) => own.has(key));
    }
    return common;
  }

  /** The selection after a click: one more, or one fewer, or a fresh start. It is null if the key does nothing. */
  after(key: string): Selection | null {
    const gestures = this.next.get(key);
    if (gestures) return new Selection(this.legal, gestures, [...this.clicks, key], this);
    if (!this.previous) return null;
    if (key === this.clicks.at(-1)) return this.previous;
    return this.clicks.includes(key) ? this.previous.after(key) : this.root.after(key);
  }

  /** A second click on the last thing clicked makes the proposed move. */
  confirms(key: string): boolean {
    return key === this.clicks.at(-1) && !this.next.has(key) && this.proposal !== undefined;
  }
}
