/** What the drawing of one moment knows, and the spots that it makes: the things that can be pointed at. */

import { html, svg } from "../dom";
import { t } from "../language";
import {
  sitesOf,
  type Grid,
  type Move,
  type MoveValue,
  type Point,
  type Site,
  type State,
  type Token,
  type Values,
} from "./data";
import { changedBy, touchedByMove } from "./gestures";
import { keys, partBefore, partsOf, type Part } from "./parts";
import type { Selection } from "./selection";

/** What earlier moments of a match leave for later drawings. */
export interface Memory {
  /** The far corner of each board or row of coins that is as large as its pieces need. It never shrinks. */
  extents: Map<string, Point>;
  /** The starting parts that were heads, and so need no place of their own once they are gone. */
  coinOrigins: Set<number>;
  /** The state after each move so far. */
  trail: State[];
}

export interface Moment {
  state: State;
  selection: Selection;
  values: Values | null;
  hinted: Move | null;
  memory: Memory;
  /** The room for a drawing, in pixels. */
  width: number;
}

export interface Spot {
  key: string;
  element: HTMLElement | SVGElement;
  isActive: boolean;
  /** Its drawing, and its place in that drawing's reading order. */
  order: Point;
}

/** What is written on a spot: what its move leaves, and whether a winning move goes through it. */
export interface Tag {
  text: string;
  isWinning: boolean;
  confirms: boolean;
}

const widestPill = 42;

export function valuesByLabel(values: Values | null): (move: Move) => MoveValue | undefined {
  const known = new Map(values?.moves.map((value) => [value.label, value]));
  return (move) => known.get(move.label?.split("/")[0] ?? "");
}

export function tagText({ text, isWinning, confirms }: Tag): string {
  return confirms ? "✓" : `${isWinning ? "★" : ""}${text.length > 9 ? `${text.slice(0, 8)}…` : text}`;
}

export class Sketch {
  readonly spots: Spot[] = [];
  readonly parts: Part[];
  readonly last: { part: Part; sites: Site[]; made: Part[] } | undefined;
  private readonly marked: Record<"touched" | "hinted" | "last", Set<string>>;
  private readonly valueOf: (move: Move) => MoveValue | undefined;
  private readonly starts: Set<string>;
  private drawingCount = 0;

  constructor(readonly moment: Moment) {
    const { state, selection, hinted, values } = moment;
    this.parts = partsOf(state);
    const part = partBefore(state);
    const made = part ? this.parts.slice(part.index, part.index + (state.last?.parts ?? 0)) : [];
    this.last = part && state.last ? { part, sites: sitesOf(state.last), made } : undefined;
    const changed = this.last ? changedBy(this.last.part, this.last.sites) : [];
    this.marked = {
      touched: new Set(selection.touched),
      hinted: new Set(hinted ? touchedByMove(this.parts, hinted) : []),
      last: new Set(changed.filter((key) => !key.startsWith("counter"))),
    };
    this.valueOf = valuesByLabel(values);
    this.starts = new Set(selection.root.next.keys());
  }

  beginDrawing(): void {
    this.drawingCount++;
  }

  isNext(key: string): boolean {
    return this.moment.selection.next.has(key);
  }

  isActive(key: string): boolean {
    const { selection } = this.moment;
    return this.isNext(key) || this.starts.has(key) || (selection.previous !== null && selection.clicks.includes(key));
  }

  /** Where the token's place is the next thing to choose, a click on the token means that place. */
  isPassive(tokenKey: string, placeKey: string): boolean {
    return !this.isActive(tokenKey) || (this.isNext(placeKey) && !this.isNext(tokenKey));
  }

  private wasChanged(key: string): boolean {
    return this.marked.last.has(key);
  }

  /** The far corner that holds these points, and all that were ever given under this name. */
  extent(name: string, points: Point[]): Point {
    const { extents } = this.moment.memory;
    let [right, top] = extents.get(name) ?? [0, 0];
    for (const [x, y] of points) [right, top] = [Math.max(right, x), Math.max(top, y)];
    extents.set(name, [right, top]);
    return [right, top];
  }

  gridsOf(parts: Part[]): Grid[] {
    return this.moment.values?.grids.filter((grid) => parts.some((part) => part.index === grid.scene)) ?? [];
  }

  isInHand(part: Part, token: Token): boolean {
    return this.moment.selection.clicks.includes(keys.token(part, token));
  }

  tag(key: string): Tag | null {
    const { selection, values } = this.moment;
    if (selection.confirms(key)) return { text: "", isWinning: false, confirms: true };
    const after = values && this.isNext(key) ? selection.after(key) : null;
    if (!after) return null;
    const isWinning = after.candidates.some(({ move }) => this.valueOf(move)?.verdict === "win");
    const [only, other] = after.complete;
    const own = only && !other ? this.valueOf(only.move) : undefined;
    // If only a longer move wins, the star must not stand beside the value of the shorter one.
    const text = (isWinning && own?.verdict !== "win" ? null : own?.value) ?? "";
    return text || isWinning ? { text, isWinning, confirms: false } : null;
  }

  private spoken(key: string, label: string): string {
    const tag = this.tag(key);
    return [
      label,
      this.wasChanged(key) && t("changed by the last move"),
      this.marked.hinted.has(key) && t("in the hint"),
      tag?.text && t("leaves {value}", { value: tag.text }),
      tag?.isWinning && t("wins"),
      tag?.confirms && t("press again to play"),
    ]
      .filter(Boolean)
      .join(", ");
  }

  /** Makes the element a button if a move can use it, and otherwise a picture. With no label, it then goes unread. */
  spot<Type extends HTMLElement | SVGElement>(
    element: Type,
    key: string,
    label: string,
    rank = this.spots.length,
  ): Type {
    const isActive = this.isActive(key);
    const isPicked = this.moment.selection.clicks.includes(key);
    element.dataset.key = key;
    element.classList.add("spot");
    element.classList.toggle("active", isActive);
    element.classList.toggle("next", this.isNext(key));
    element.classList.toggle("picked", isPicked);
    for (const [name, marked] of Object.entries(this.marked)) element.classList.toggle(name, marked.has(key));
    if (label) element.setAttribute("aria-label", this.spoken(key, label));
    if (label) element.setAttribute("role", isActive ? "button" : "img");
    if (isActive) element.setAttribute("aria-pressed", String(isPicked));
    if (isActive) element.tabIndex = -1;
    this.spots.push({ key, element, isActive, order: [this.drawingCount, rank] });
    return element;
  }

  /** A spot of a row, with its tag. */
  rowSpot(kind: string, key: string, label: string, ...children: (Node | string)[]): HTMLElement {
    const tag = this.tag(key);
    const written = tag && html("span", { class: tagClass(tag), "aria-hidden": "true" }, tagText(tag));
    return this.spot(html("span", { class: kind }, ...children, written), key, label);
  }
}

function tagClass(tag: Tag): string {
  return `tag ${tag.confirms ? "confirms" : tag.isWinning ? "winning" : ""}`;
}

/** A label in a rounded box, for a picture. A long one is made smaller, so that it does not cover its neighbours. */
export function pill(kind: string, text: string, [x, y]: Point, usualHeight: number): SVGGElement {
  const ratio = Math.max(1, 0.45 + 0.42 * text.length + (text.includes("★") ? 0.3 : 0));
  const height = Math.max(10, Math.min(usualHeight, widestPill / ratio));
  const width = height * ratio;
  return svg(
    "g",
    { class: kind, "aria-hidden": "true" },
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 }),
    svg("text", { x, y, "font-size": 0.68 * height }, text),
  );
}

export function pictureTag(tag: Tag | null, at: Point, height: number): SVGGElement | null {
  return tag && tagText(tag) ? pill(tagClass(tag), tagText(tag), at, height) : null;
}

/** The CSS width at which a picture fills the stage, between two bounds in pixels. */
export function fittedWidth(least: number, aspectRatio: number, greatest: number): string {
  return `clamp(${least}px, min(var(--room), var(--height) * ${aspectRatio}), ${greatest}px)`;
}
