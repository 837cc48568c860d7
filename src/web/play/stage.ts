/** The drawing as a control: clicks, previews, and one tab stop whose focus the arrow keys move. */

import "./stage.css";
import "./rows.css";
import "./pictures.css";
import { html } from "../dom";
import type { Point } from "./data";
import { drawPosition, type NumberBox } from "./draw-position";
import { Sketch, type Moment, type Spot } from "./sketch";

export interface StageActions {
  click(key: string): void;
  /** The keys to highlight while this one is pointed at. */
  preview(key: string): string[];
  numberBox: NumberBox;
}

function centreOf({ element }: Spot): Point {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The spot with the least cost, given its offset from the point. Infinity rules one out. */
function cheapest(spots: Spot[], [x, y]: Point, cost: (dx: number, dy: number) => number): Spot | undefined {
  let [best, least]: [Spot | undefined, number] = [undefined, Infinity];
  for (const spot of spots) {
    const [ownX, ownY] = centreOf(spot);
    const own = cost(ownX - x, ownY - y);
    if (own < least) [best, least] = [spot, own];
  }
  return best;
}

/** The margins of edges overlap, so a grip under the pointer counts first, and then a line itself. */
function edgeAt({ clientX, clientY }: MouseEvent): Element | undefined {
  const hits = document.elementsFromPoint(clientX, clientY);
  const hit = hits.find((part) => part.closest(".grip")) ?? hits.find((part) => part.matches(".line"));
  return hit?.closest(".edge.active") ?? undefined;
}

export class Stage {
  readonly element = html("div", { class: "stage", role: "group", tabindex: -1 });
  private spots: Spot[] = [];
  /** The active spots, in reading order. */
  private stops: Spot[] = [];
  private highlighted: Spot[] = [];
  private pointed: Spot | undefined;
  /** Where the focus is, or was before the drawing changed. */
  private cursor: { key: string; at: Point } = { key: "", at: [0, 0] };

  constructor(private readonly actions: StageActions) {
    this.element.addEventListener("click", (event) => this.activate(this.stopOf(event)));
    this.element.addEventListener("keydown", (event) => this.press(event));
    this.element.addEventListener("pointermove", (event) =>
      this.point(event.pointerType === "touch" ? undefined : this.stopOf(event)),
    );
    this.element.addEventListener("pointerleave", () => this.highlight([]));
    this.element.addEventListener("focusout", () => this.highlight([]));
    this.element.addEventListener("focusin", (event) => {
      const stop = this.stopOf(event);
      if (stop?.element.matches(":focus-visible")) this.point(stop);
    });
  }

  private stopOf(event: Event): Spot | undefined {
    const element = event.target instanceof Element ? event.target.closest(".spot") : null;
    const own = element?.matches(".edge") && event instanceof MouseEvent ? (edgeAt(event) ?? element) : element;
    return this.stops.find((stop) => stop.element === own);
  }

  private activate(stop: Spot | undefined): void {
    if (!stop) return;
    this.cursor = { key: stop.key, at: centreOf(stop) };
    this.actions.click(stop.key);
  }

  private point(stop: Spot | undefined): void {
    if (stop === this.pointed) return;
    this.highlight(stop ? this.actions.preview(stop.key) : []);
    this.pointed = stop;
  }

  highlight(keys: string[]): void {
    this.pointed = undefined;
    const wanted = new Set(keys);
    for (const { element } of this.highlighted) element.classList.remove("previewed");
    this.highlighted = this.spots.filter(({ key }) => wanted.has(key));
    for (const { element } of this.highlighted) element.classList.add("previewed");
  }

  /** Left and right follow the reading order, so that they reach every spot. */
  private neighbour(from: Spot, key: string): Spot | undefined {
    const index = this.stops.indexOf(from);
    const way = key === "ArrowDown" ? 1 : -1;
    if (key === "ArrowLeft" || key === "ArrowRight") return this.stops[index + (key === "ArrowLeft" ? -1 : 1)] ?? from;
    if (key === "Home" || key === "End") return this.stops.at(key === "Home" ? 0 : -1);
    if (key !== "ArrowUp" && key !== "ArrowDown") return undefined;
    return (
      cheapest(this.stops, centreOf(from), (dx, dy) => (way * dy > 8 ? way * dy + 2 * Math.abs(dx) : Infinity)) ?? from
    );
  }

  private press(event: KeyboardEvent): void {
    const stop = this.stopOf(event);
    if (!stop || event.altKey || event.ctrlKey || event.metaKey) return;
    const neighbour = this.neighbour(stop, event.key);
    if (neighbour) this.setTabStop(neighbour, true);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) this.activate(stop);
    event.preventDefault();
  }

  private setTabStop(stop: Spot, takesFocus: boolean, preventScroll = false): void {
    for (const other of this.stops) other.element.tabIndex = other === stop ? 0 : -1;
    if (!takesFocus) return;
    stop.element.focus({ preventScroll });
    this.cursor = { key: stop.key, at: centreOf(stop) };
  }

  /** The tab stop stays on its spot if that can be clicked next, and otherwise goes to the nearest that can. */
  draw(moment: Moment, label: string, takesFocus: boolean): void {
    const sketch = new Sketch(moment);
    const scrolls = [...this.element.querySelectorAll(".picture")].map((picture) => picture.scrollLeft);
    this.element.ariaLabel = label;
    this.element.style.setProperty("--room", `${moment.width}px`);
    this.element.classList.toggle("choosing", moment.selection.clicks.length > 0);
    this.element.replaceChildren(...drawPosition(sketch, this.actions.numberBox));
    this.element.querySelectorAll(".picture").forEach((picture, index) => (picture.scrollLeft = scrolls[index] ?? 0));
    this.spots = sketch.spots;
    this.stops = this.spots
      .filter((spot) => spot.isActive)
      .sort((a, b) => a.order[0] - b.order[0] || a.order[1] - b.order[1]);
    const wanted = this.stops.filter(({ key }) => sketch.isNext(key) || moment.selection.confirms(key));
    const stops = wanted.length > 0 ? wanted : this.stops;
    const stop =
      stops.find(({ key }) => key === this.cursor.key) ?? cheapest(stops, this.cursor.at, Math.hypot) ?? stops[0];
    if (stop) this.setTabStop(stop, takesFocus, true);
    else if (takesFocus) this.element.focus({ preventScroll: true });
  }

  get hasStops(): boolean {
    return this.stops.length > 0;
  }
}
