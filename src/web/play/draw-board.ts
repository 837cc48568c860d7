/** A board with its stones and tokens. The regions into which it has been split are drawn where they were. */

import { html, svg } from "../dom";
import { t } from "../language";
import { placeText, pointOf, samePlace, sitesOf, type Board, type Grid, type Point, type Token } from "./data";
import { keys, mostDrawn, partBefore, pointIn, type Part } from "./parts";
import { curve, disc, lastArrow, stone, tokenColour, tokenLabel, tokenLetter } from "./pieces";
import { fittedWidth, pictureTag, type Sketch } from "./sketch";

const side = 48;
const margin = 20;
const largestPiece = 6;
/** Pixels for a cell: a finger needs the least. */
const [leastCell, greatestCell] = [26, 68];

/** What the parts on one surface have in common. */
export interface Surface {
  name: string;
  parts: Part[];
  /** The board as it first appeared, unless it is one that is made to hold tokens. */
  frame: Board | undefined;
}

interface Shape {
  width: number;
  height: number;
  isStrip: boolean;
  /** A long strip goes on in further lines. */
  columns: number;
}

function shapeOf(sketch: Sketch, { name, parts, frame }: Surface): Shape {
  if (frame) return { width: frame.width, height: frame.height, isStrip: false, columns: frame.width };
  const goals = sketch.moment.selection.legal.gestures
    .filter(({ part }) => part.surface === name)
    .flatMap(({ move }) => sitesOf(move).flatMap((site) => (site.site === "token" ? [pointOf(site.to)] : [])));
  const places = parts.flatMap(({ scene }) => scene.tokens.map((token) => pointOf(token.at)));
  const near = [...places, ...goals].filter((point) => Math.max(...point) < mostDrawn);
  const [right, top] = sketch.extent(`board ${parts[0]?.placement.frame ?? 0}`, near);
  const isStrip = parts[0]?.scene.board?.strip ?? false;
  const lines = Math.ceil((right + 1) / Math.max(5, Math.floor(sketch.moment.width / 44)));
  return { width: right + 1, height: top + 1, isStrip, columns: isStrip ? Math.ceil((right + 1) / lines) : right + 1 };
}

function centreOf({ height, isStrip, columns }: Shape, [x, y]: Point): Point {
  if (isStrip) return [((x % columns) + 0.5) * side, Math.floor(x / columns) * (side + margin + 6) + side / 2];
  return [(x + 0.5) * side, (height - y - 0.5) * side];
}

function square(kind: string, [x, y]: Point, inset: number): SVGRectElement {
  const size = side - 2 * inset;
  return svg("rect", { class: kind, x: x - size / 2, y: y - size / 2, width: size, height: size, rx: 6 });
}

function contentAt({ parts, frame }: Surface, [x, y]: Point): string {
  if (!frame) return ".";
  const contents = parts.map(({ scene, placement: { offset } }) => scene.board?.cells[y - offset[1]]?.[x - offset[0]]);
  return contents.find((content) => content !== undefined && content !== "#") ?? "#";
}

function coordinates(shape: Shape): SVGGElement {
  const label = (text: number, x: number, y: number): SVGTextElement => svg("text", { x, y }, String(text));
  const across = Array.from({ length: shape.width }, (_, x) => {
    const [left, top] = centreOf(shape, [x, 0]);
    return label(x, left, top + side / 2 + margin / 2);
  });
  const rowCount = shape.isStrip || shape.height === 1 ? 0 : shape.height;
  const up = Array.from({ length: rowCount }, (_, y) => label(y, -margin / 2, centreOf(shape, [0, y])[1]));
  return svg("g", { class: "coordinates", "aria-hidden": "true" }, ...across, ...up);
}

function frameOf(shape: Shape, label: string, cellPixels: Point, ...children: (SVGElement | null)[]): SVGSVGElement {
  const left = shape.isStrip || shape.height === 1 ? 4 : margin;
  const width = shape.columns * side + 2 * left;
  const height = centreOf(shape, [shape.width - 1, 0])[1] + side / 2 + margin + 10;
  const picture = svg(
    "svg",
    { class: "board", viewBox: `${-left} -10 ${width} ${height}`, role: "group", "aria-label": label },
    ...children,
  );
  const [least = 0, greatest = 0] = cellPixels.map((pixels) => (pixels * width) / side);
  picture.style.width = fittedWidth(least, width / height, greatest);
  return picture;
}

/** A few cells that one move covered, with none of them picked before the rest, are drawn as one piece, like a domino. */
function coveredPieces(sketch: Sketch, { name }: Surface, shape: Shape): SVGGElement[] {
  const { state, memory } = sketch.moment;
  return memory.trail.slice(0, state.history.length).flatMap((earlier, number) => {
    const part = partBefore(earlier);
    const sites = earlier.last ? sitesOf(earlier.last) : [];
    const cells = sites.flatMap((site) =>
      part && site.site === "cell" && site.content === "#" ? [pointIn(part, site.at)] : [],
    );
    if (part?.surface !== name || cells.length < sites.length || cells.length < 2 || cells.length > largestPiece)
      return [];
    const joints = cells.flatMap((a) =>
      cells
        .filter((b) => b[0] - a[0] + b[1] - a[1] === 1 && (a[0] === b[0] || a[1] === b[1]))
        .map((b): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]),
    );
    if (joints.length < cells.length - 1 || earlier.last?.picks.length !== 0) return [];
    const [x, y] = centreOf(shape, joints[0] ?? [0, 0]);
    const squares = [...cells, ...joints].map((cell) => square("", centreOf(shape, cell), 5));
    const kind = `covering ${number % 2 === 0 ? "left" : "right"} ${number === state.history.length - 1 ? "newest" : ""}`;
    return [svg("g", { class: kind, "aria-hidden": "true" }, ...squares, svg("text", { x, y }, String(number + 1)))];
  });
}

function valuesOf(grid: Grid | undefined, parts: Part[]): Map<string, string | null> {
  const part = parts.find(({ index }) => index === grid?.scene);
  return new Map(part && grid?.places.map((place, i) => [String(pointIn(part, place)), grid.values[i] ?? null]));
}

function valueText(value: string, [x, y]: Point, isAside: boolean): SVGTextElement {
  const size = Math.min(isAside ? 13 : 21, 72 / value.length);
  const [dx, dy] = isAside ? [-0.35 * side + 3 * (value.length - 1), -0.33 * side] : [0, 0];
  return svg(
    "text",
    { class: `value ${isAside ? "aside" : ""}`, x: x + dx, y: y + dy, "font-size": size },
    value.length > 12 ? "…" : value,
  );
}

const isLosing = (value: string | null | undefined): boolean => value === "0" || value === "P";

function slotOf(part: Part, token: Token, [x, y]: Point): { at: Point; radius: number; isAlone: boolean } {
  const crowd = part.scene.tokens.filter((other) => samePlace(other.at, token.at));
  if (crowd.length === 1) return { at: [x, y], radius: 0.33 * side, isAlone: true };
  const angle = 2 * Math.PI * (crowd.indexOf(token) / crowd.length + 0.625);
  const radius = side * Math.max(0.12, 0.27 - 0.02 * crowd.length);
  return { at: [x + 0.26 * side * Math.cos(angle), y + 0.26 * side * Math.sin(angle)], radius, isAlone: false };
}

function drawTokens(sketch: Sketch, part: Part, shape: Shape, tags: (SVGElement | null)[]): SVGGElement[] {
  return part.scene.tokens.map((token, number) => {
    const cell = pointIn(part, token.at);
    const centre = centreOf(shape, cell);
    const { at, radius, isAlone } = slotOf(part, token, centre);
    const key = keys.token(part, token);
    const isPassive = sketch.isPassive(key, keys.cell(part.surface, cell));
    const element = svg(
      "g",
      { class: `token ${isPassive ? "passive" : ""}` },
      isAlone ? square("reach", centre, 0) : svg("circle", { class: "reach", cx: at[0], cy: at[1], r: radius + 3 }),
      svg("circle", { class: "ring", cx: at[0], cy: at[1], r: radius + 3 }),
      disc(tokenColour(part.scene, token.field), at, radius, tokenLetter(part.scene, token)),
    );
    tags.push(pictureTag(sketch.tag(key), [at[0] + radius, at[1] - radius], 15));
    return sketch.spot(element, key, tokenLabel(token), rankOf(shape, cell) + (number + 1) / 1000);
  });
}

const rankOf = (shape: Shape, [x, y]: Point): number => (shape.height - y) * shape.width + x;

/** The steps that the last move made on this surface: those of its tokens, or that of a stone. */
function lastSteps({ last, moment }: Sketch, { name }: Surface): [Point, Point][] {
  if (last?.part.surface !== name || !last.part.scene.board) return [];
  const { part, sites } = last;
  const steps = sites.flatMap((site): [Point, Point][] =>
    site.site === "token" ? [[pointIn(part, site.from), pointIn(part, site.to)]] : [],
  );
  const [from, to] =
    moment.state.last?.picks.flatMap((pick) => (pick.report === "cell" ? [pointOf(pick.at)] : [])) ?? [];
  if (steps.length > 0 || !from || !to) return steps;
  const carried = part.scene.board?.cells[from[1]]?.[from[0]];
  const arrives = sites.some((site) => site.site === "cell" && samePlace(site.at, to) && site.content === carried);
  return arrives ? [[pointIn(part, from), pointIn(part, to)]] : [];
}

/** The grid of the token that is in hand, or the only one. */
function shownGrid(sketch: Sketch, parts: Part[]): Grid | undefined {
  const grids = sketch.gridsOf(parts);
  const isInHand = (grid: Grid): boolean =>
    parts.some(
      (part) =>
        part.index === grid.scene &&
        part.scene.tokens.some((token) => isOfGrid(token, grid) && sketch.isInHand(part, token)),
    );
  return grids.length === 1 ? grids[0] : grids.find(isInHand);
}

const isOfGrid = (token: Token, grid: Grid): boolean =>
  token.field === grid.field && (grid.index ?? token.index) === token.index;

export function drawBoard(sketch: Sketch, surface: Surface): SVGSVGElement {
  sketch.beginDrawing();
  const shape = shapeOf(sketch, surface);
  const values = valuesOf(shownGrid(sketch, surface.parts), surface.parts);
  const occupied = new Set(
    surface.parts.flatMap((part) => part.scene.tokens.map((token) => String(pointIn(part, token.at)))),
  );
  const cells: SVGElement[] = [];
  const above: (SVGElement | null)[] = [];
  for (let y = shape.height - 1; y >= 0; y--) {
    for (let x = 0; x < shape.width; x++) {
      if (surface.frame?.cells[y]?.[x] === "#") {
        cells.push(square("wall", centreOf(shape, [x, y]), 1.5));
        continue;
      }
      const [key, centre, content] = [
        keys.cell(surface.name, [x, y]),
        centreOf(shape, [x, y]),
        contentAt(surface, [x, y]),
      ];
      const value = values.get(String([x, y]));
      const isStone = content !== "." && content !== "#";
      const cell = svg(
        "g",
        { class: `cell ${content === "#" ? "gone" : (x + y) % 2 ? "odd" : ""} ${isLosing(value) ? "losing" : ""}` },
        square("tile", centre, 1.5),
        isStone
          ? stone(content, centre, 0.36 * side)
          : !value && svg("circle", { class: "dot", cx: centre[0], cy: centre[1], r: 5.5 }),
        square("ring", centre, 3),
      );
      const holds =
        content === "#" ? t("removed") : isStone ? content : value ? t("value {value}", { value }) : t("empty");
      cells.push(sketch.spot(cell, key, `${placeText(shape.isStrip ? x : [x, y])}: ${holds}`, rankOf(shape, [x, y])));
      if (value) above.push(valueText(value, centre, isStone || occupied.has(String([x, y]))));
      const tag = sketch.tag(key);
      const isCentred = !isStone && !value && Boolean(tag?.text);
      above.push(
        pictureTag(
          tag && value ? { ...tag, text: "" } : tag,
          isCentred ? centre : [centre[0] + 14, centre[1] - 14],
          isCentred ? 19 : 16,
        ),
      );
    }
  }
  const arrows = lastSteps(sketch, surface).map(([from, to]) =>
    lastArrow(
      curve(
        centreOf(shape, from),
        centreOf(shape, to),
        shape.height === 1 ? 9 * Math.sign(from[0] - to[0]) : 0,
        [0, 0.36 * side],
        11,
      ),
    ),
  );
  const tokens = surface.parts.flatMap((part) => drawTokens(sketch, part, shape, above));
  const pieces = coveredPieces(sketch, surface, shape);
  return frameOf(
    shape,
    t("Board"),
    [leastCell, greatestCell],
    coordinates(shape),
    ...cells,
    ...pieces,
    ...arrows,
    ...tokens,
    ...above,
  );
}

/** Where several tokens have values of their own, each has a small board that shows them. */
export function drawGrids(sketch: Sketch, surface: Surface): HTMLElement | null {
  const grids = sketch.gridsOf(surface.parts);
  if (grids.length < 2) return null;
  const shape = shapeOf(sketch, surface);
  const figures = grids.flatMap((grid) => {
    const part = surface.parts.find(({ index }) => index === grid.scene);
    if (!part) return [];
    const cells = grid.places.map((place, i) => {
      const [centre, value] = [centreOf(shape, pointIn(part, place)), grid.values[i] ?? ""];
      const isHere = part.scene.tokens.some((token) => isOfGrid(token, grid) && samePlace(token.at, place));
      return svg(
        "g",
        {
          class: `cell ${isLosing(value) ? "losing" : ""} ${isHere ? "here" : ""}`,
          role: "img",
          "aria-label": `${placeText(place)}: ${value}`,
        },
        square("tile", centre, 1.5),
        isHere && disc(tokenColour(part.scene, grid.field), centre, 0.42 * side, " "),
        valueText(value, centre, false),
      );
    });
    return [
      html(
        "figure",
        {},
        frameOf(shape, grid.title, [20, 27], coordinates(shape), ...cells),
        html("figcaption", {}, grid.title),
      ),
    ];
  });
  return html("div", { class: "grids" }, ...figures);
}
