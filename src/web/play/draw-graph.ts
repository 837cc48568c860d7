/** A graph with its tokens. Each vertex stays where the core put it at the start, and what has gone leaves a trace. */

import { svg } from "../dom";
import { t } from "../language";
import { placeText, samePlace, type Graph, type Layout, type Place, type Point } from "./data";
import { keys, type Part } from "./parts";
import { curve, disc, lastArrow, sideColour, tokenColour, tokenLabel, tokenLetter, type Curve } from "./pieces";
import { fittedWidth, pictureTag, pill, type Sketch } from "./sketch";

const loopRadius = 13;
const margin = 34;
const gripClearance = 14;
const mostEdgesUntangled = 60;
/** Pixels for a unit of the layout. */
const [leastScale, greatestScale] = [0.62, 1.55];

interface Line {
  ends: [Place, Place];
  bend: number;
  /** How many earlier edges have the same ends. */
  copy: number;
  /** Undefined if it has gone. It is empty if it has no colour. */
  colour: string | undefined;
}

class GraphPicture {
  private readonly centres: Map<string, Point>;
  /** These are drawn last. */
  private readonly above: (SVGElement | null)[] = [];
  private readonly reached: Point[] = [];

  constructor(
    private readonly sketch: Sketch,
    private readonly surface: string,
    private readonly parts: Part[],
    private readonly frame: Graph,
    private readonly layout: Layout,
  ) {
    this.centres = new Map(frame.vertices.map((vertex, i) => [JSON.stringify(vertex), layout.centres[i] ?? [0, 0]]));
  }

  private centre(vertex: Place): Point {
    return this.centres.get(JSON.stringify(vertex)) ?? [0, 0];
  }

  private isGround(vertex: Place): boolean {
    return this.layout.ground !== null && samePlace(vertex, this.layout.ground);
  }

  private get isColoured(): boolean {
    return !(this.parts[0] ?? this.sketch.last?.part)?.scene.graph && this.layout.ground !== null;
  }

  /** A vertex that only joins coloured edges has no name to show. */
  private get radius(): number {
    return this.isColoured ? 5 : this.layout.radius;
  }

  private edgeKey(ends: [Place, Place], colour?: string): string {
    return keys.edge(this.surface, ends, this.frame.directed, colour);
  }

  /** The frame's edges, each with what it now is, and then any that moves have added. */
  private lines(): Line[] {
    const standing = new Map<string, Line[]>();
    for (const { scene, placement } of this.parts) {
      for (const [from, to, colour = ""] of scene.graph?.edges ?? placement.edges ?? []) {
        const alike = standing.get(this.edgeKey([from, to])) ?? [];
        standing.set(this.edgeKey([from, to]), [...alike, { ends: [from, to], bend: 0, copy: 0, colour }]);
      }
    }
    const copies = new Map<string, number>();
    const numbered = (line: Line): Line => {
      const copy = copies.get(this.edgeKey(line.ends)) ?? 0;
      copies.set(this.edgeKey(line.ends), copy + 1);
      return { ...line, copy };
    };
    const old = this.frame.edges.map((ends, i) =>
      numbered({
        ends,
        bend: this.layout.bends[i] ?? 0,
        copy: 0,
        colour: standing.get(this.edgeKey(ends))?.shift()?.colour,
      }),
    );
    return [
      ...old,
      ...[...standing.values()]
        .flat()
        .map(numbered)
        .map((line) => ({ ...line, bend: 12 * line.copy })),
    ];
  }

  /** A loop goes on the side of its vertex that is furthest from its neighbours. */
  private loop({ ends: [vertex], copy }: Line): Curve {
    const [x, y] = this.centre(vertex);
    const size = loopRadius + 7 * copy;
    let [awayX, awayY] = [0.05, -0.1];
    for (const [a, b] of this.frame.edges) {
      if (samePlace(a, vertex) === samePlace(b, vertex)) continue;
      const [otherX, otherY] = this.centre(samePlace(a, vertex) ? b : a);
      const length = Math.max(1, Math.hypot(otherX - x, otherY - y));
      [awayX, awayY] = [awayX - (otherX - x) / length, awayY - (otherY - y) / length];
    }
    const length = Math.hypot(awayX, awayY);
    const along = (reach: number): Point => [x + (awayX / length) * reach, y + (awayY / length) * reach];
    const footX = Math.max(...this.layout.centres.map(([right]) => right)) + (3 * copy + 3) * loopRadius;
    const [cx, cy] = this.isGround(vertex) ? [footX, -size] : along(this.radius + size - 4);
    const path = `M${cx - size} ${cy}a${size} ${size} 0 1 0 ${2 * size} 0a${size} ${size} 0 1 0 ${-2 * size} 0`;
    const top: Point = this.isGround(vertex) ? [cx, cy - size] : along(this.radius + 2 * size - 4);
    return { path, head: "", at: () => top };
  }

  /** Each edge at the ground has a foot of its own, under its other end. */
  private curveOf(line: Line, headSize = this.frame.directed ? 9 : 0): Curve {
    const [from, to] = line.ends;
    if (samePlace(from, to)) return this.loop(line);
    if (!this.isGround(from) && !this.isGround(to))
      return curve(this.centre(from), this.centre(to), line.bend, [this.radius, this.radius], headSize);
    const top = this.centre(this.isGround(from) ? to : from);
    const shift = (line.copy % 2 ? 40 : -40) * Math.ceil(line.copy / 2);
    return curve([top[0] + shift, 0], top, 0, [0, this.radius], 0);
  }

  /** Coloured edges have no sites, so those that the last move took are found by comparing. */
  private wasJustCut({ ends }: Line): boolean {
    const { last } = this.sketch;
    if (last?.part.surface !== this.surface) return false;
    const count = (parts: Part[]): number =>
      parts
        .flatMap(({ scene, placement }): Place[][] => scene.graph?.edges ?? placement.edges ?? [])
        .filter(([from = 0, to = 0]) => this.edgeKey([from, to]) === this.edgeKey(ends)).length;
    return count([last.part]) > count(last.made);
  }

  /** Where each edge's grip goes: as near its middle as is clear of the edges that cross it. */
  private grips(lines: Line[]): Map<Line, Point> {
    const standing = lines.filter(({ colour }) => colour !== undefined);
    const traces = (standing.length > mostEdgesUntangled ? [] : standing).map((line) => {
      const { at } = this.curveOf(line);
      return { line, points: Array.from({ length: 31 }, (_, i) => at(i / 30)) };
    });
    const clearance = (line: Line, [x, y]: Point): number => {
      let least = gripClearance;
      for (const other of traces)
        for (const [a, b] of other.line === line ? [] : other.points) least = Math.min(least, Math.hypot(a - x, b - y));
      return least;
    };
    return new Map(
      traces.map(({ line }) => {
        const places = [0.5, 0.42, 0.58, 0.35, 0.65, 0.28, 0.72].map(this.curveOf(line).at);
        const rooms = places.map((place) => clearance(line, place));
        return [line, places[rooms.indexOf(Math.max(...rooms))] ?? [0, 0]];
      }),
    );
  }

  private edge(line: Line, grip: Point | undefined): SVGGElement {
    const { path, at, head } = this.curveOf(line);
    const { colour } = line;
    const middle = grip ?? at(0.5);
    this.reached.push(at(0.5));
    if (colour === undefined) {
      const kind = `edge gone ${this.wasJustCut(line) ? "last" : ""}`;
      return svg("g", { class: kind, "aria-hidden": "true" }, svg("path", { class: "line", d: path }));
    }
    const key = this.edgeKey(line.ends, colour);
    const element = svg(
      "g",
      { class: `edge ${colour && `coloured ${sideColour(colour)}`}` },
      svg("path", { class: "ring", d: path }),
      svg("path", { class: "line", d: path }),
      this.frame.directed && svg("path", { class: "head", d: head }),
      colour
        ? pill("grip", colour.charAt(0).toUpperCase(), middle, 16)
        : this.sketch.isActive(key) && svg("circle", { class: "grip", cx: middle[0], cy: middle[1], r: 4.5 }),
    );
    this.above.push(pictureTag(this.sketch.tag(key), colour ? [middle[0] + 17, middle[1] - 9] : middle, 15));
    const [from = "", to = ""] = line.ends.map(placeText);
    return this.sketch.spot(
      element,
      key,
      `${t("Edge from {from} to {to}", { from, to })} ${colour}`.trim(),
      rankOf(middle),
    );
  }

  private valueAt(vertex: Place): string {
    const values = this.sketch.gridsOf(this.parts).flatMap((grid) => {
      const index = grid.places.findIndex((place) => samePlace(place, vertex));
      return index < 0 ? [] : [grid.values[index] ?? "–"];
    });
    return values.join("/");
  }

  private vertex(vertex: Place, isThere: boolean): SVGGElement {
    const [x, y] = this.centre(vertex);
    const { radius } = this;
    const key = keys.vertex(this.surface, vertex);
    const name = placeText(vertex);
    const element = svg(
      "g",
      { class: `vertex ${isThere ? "" : "gone"}` },
      this.sketch.isActive(key) && svg("circle", { class: "reach", cx: x, cy: y, r: radius + 12 }),
      svg("circle", { class: "ring", cx: x, cy: y, r: radius + 4 }),
      svg("circle", { class: "tile", cx: x, cy: y, r: radius }),
      !this.isColoured && nameText(name, [x, y], radius),
    );
    const value = this.valueAt(vertex);
    const tag = this.sketch.tag(key);
    if (value) this.above.push(pill("worth", value, [x + 0.9 * radius, y + radius + 2], 15));
    this.above.push(pictureTag(tag && value ? { ...tag, text: "" } : tag, [x + 0.9 * radius, y - radius], 15));
    const label = [t("Vertex {name}", { name }), !isThere && t("removed"), value && t("value {value}", { value })];
    return this.sketch.spot(element, key, label.filter(Boolean).join(", "), rankOf([x, y]));
  }

  /** A token that is alone fills its vertex, and several sit round the rim. */
  private tokens(part: Part): SVGGElement[] {
    const { scene } = part;
    return scene.tokens.map((token) => {
      const [x, y] = this.centre(token.at);
      const crowd = scene.tokens.filter((other) => samePlace(other.at, token.at));
      const fills = crowd.length === 1 && !tokenLetter(scene, token);
      const angle = 0.75 * Math.PI + crowd.indexOf(token) * Math.min(1.25, (1.5 * Math.PI) / crowd.length);
      const at: Point = fills
        ? [x, y]
        : [x + (this.radius + 6) * Math.cos(angle), y - (this.radius + 6) * Math.sin(angle)];
      const radius = fills ? this.radius : 10;
      const key = keys.token(part, token);
      const isPassive = this.sketch.isPassive(key, keys.vertex(this.surface, token.at));
      const [cx, cy] = crowd.length === 1 ? [x, y] : at;
      const element = svg(
        "g",
        { class: `token ${isPassive ? "passive" : ""}` },
        svg("circle", { class: "reach", cx, cy, r: crowd.length === 1 ? this.radius + 12 : radius + 2 }),
        svg("circle", { class: "ring", cx: at[0], cy: at[1], r: radius + 3.5 }),
        disc(tokenColour(scene, token.field), at, radius, fills ? " " : tokenLetter(scene, token)),
        fills && nameText(placeText(token.at), at, radius),
      );
      this.above.push(pictureTag(this.sketch.tag(key), [at[0] + radius, at[1] - radius], 14));
      return this.sketch.spot(element, key, tokenLabel(token), rankOf(at));
    });
  }

  private arrows(lines: Line[]): SVGGElement[] {
    const { last } = this.sketch;
    return (last?.part.surface === this.surface ? last.sites : []).flatMap((site) => {
      if (site.site !== "token") return [];
      const ends: [Place, Place] = [site.from, site.to];
      const line = lines.find((other) => this.edgeKey(other.ends) === this.edgeKey(ends));
      const bend = line ? line.bend * (samePlace(line.ends[0], site.from) ? 1 : -1) : 12;
      return [lastArrow(this.curveOf({ ends, bend, copy: 0, colour: "" }, 11))];
    });
  }

  draw(): SVGSVGElement {
    this.sketch.beginDrawing();
    const lines = this.lines();
    const hasGrips =
      this.isColoured || [...this.sketch.moment.selection.root.next.keys()].some((key) => key.startsWith("edge"));
    const grips = this.grips(hasGrips ? lines : []);
    const standing = this.parts.flatMap(
      ({ scene, placement }) => scene.graph?.vertices ?? placement.edges?.flatMap(([a, b]) => [a, b]) ?? [],
    );
    const names = new Set(standing.map((vertex) => JSON.stringify(vertex)));
    const shapes = [
      ...lines
        .toSorted((a, b) => Number(a.colour !== undefined) - Number(b.colour !== undefined))
        .map((line) => this.edge(line, grips.get(line))),
      ...this.arrows(lines),
      ...this.frame.vertices
        .filter((vertex) => !this.isGround(vertex))
        .map((vertex) => this.vertex(vertex, names.has(JSON.stringify(vertex)))),
      ...this.parts.flatMap((part) => this.tokens(part)),
    ];
    const points: Point[] = [...this.layout.centres, ...this.reached];
    const span = (axis: 0 | 1): Point => {
      const all = points.length > 0 ? points.map((point) => point[axis]) : [0];
      const room = margin + this.layout.radius - 14;
      return [Math.min(...all) - room, Math.max(...all) - Math.min(...all) + 2 * room];
    };
    const [[left, width], [top, height]] = [span(0), span(1)];
    const ground = this.layout.ground !== null && drawGround(left + 4, width - 8);
    const picture = svg(
      "svg",
      { class: "graph", viewBox: `${left} ${top} ${width} ${height}`, role: "group", "aria-label": t("Graph") },
      ground,
      ...shapes,
      ...this.above,
    );
    picture.style.width = fittedWidth(leastScale * width, width / height, greatestScale * width);
    return picture;
  }
}

const rankOf = ([x, y]: Point): number => 10000 * Math.round(x / 20) + y;

function nameText(name: string, [x, y]: Point, radius: number): SVGTextElement {
  const shown = name.length > 14 ? `${name.slice(0, 13)}…` : name;
  return svg("text", { x, y, "font-size": Math.min(13, (3.3 * radius) / shown.length) }, shown);
}

function drawGround(left: number, width: number): SVGPathElement {
  const hatches = Array.from({ length: Math.floor(width / 9) }, (_, i) => `M${left + 9 * i + 8} 0l-7 8`);
  return svg("path", { class: "ground", d: `M${left} 0h${width}${hatches.join("")}` });
}

export function drawGraph(sketch: Sketch, surface: string, parts: Part[], frame: Graph, layout: Layout): SVGSVGElement {
  return new GraphPicture(sketch, surface, parts, frame, layout).draw();
}
