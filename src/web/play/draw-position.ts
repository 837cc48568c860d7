/** The whole position: a panel for each part that it started with, which holds whatever that part has become. */

import { html } from "../dom";
import { t } from "../language";
import { groundOf, placeText, type Frame } from "./data";
import { drawBoard, drawGrids, type Surface } from "./draw-board";
import { drawGraph } from "./draw-graph";
import { drawCoins, drawPile, drawRow, ghostCounters, isLong } from "./draw-piles";
import { takenFrom } from "./gestures";
import { fieldName, frameSurface, type Part } from "./parts";
import type { Sketch } from "./sketch";

/** Makes the box in which a number is typed, for a part with more moves than its drawing can show. */
export type NumberBox = (part: Part) => HTMLElement | null;

function variableText(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(variableText).join(", ")}]` : String(value);
}

/** The variables and tokens that nothing else shows. */
function chips({ scene, placement }: Part): HTMLElement | null {
  const drawn = (name: string, value: unknown): boolean =>
    placement.rows.some((row) => row.field === name) ||
    (placement.edges !== null && typeof value !== "number" && typeof value !== "boolean");
  const texts = [
    ...Object.entries(scene.variables).flatMap(([name, value]) =>
      drawn(name, value) ? [] : [`${name} = ${variableText(value)}`],
    ),
    ...(scene.board || scene.graph ? [] : scene.tokens.map((token) => `${fieldName(token)} = ${placeText(token.at)}`)),
  ];
  return texts.length > 0 ? html("div", { class: "chips" }, ...texts.map((text) => html("code", {}, text))) : null;
}

function worth(sketch: Sketch, part: Part): HTMLElement | null {
  const value = sketch.moment.values?.parts[part.index];
  return value ? html("span", { class: "worth" }, t("value {value}", { value })) : null;
}

function drawSurface(sketch: Sketch, surface: Surface): HTMLElement {
  return html(
    "div",
    { class: "pictures" },
    html("div", { class: "picture" }, drawBoard(sketch, surface)),
    drawGrids(sketch, surface),
  );
}

function drawFrame(sketch: Sketch, frame: Frame, index: number): HTMLElement | null {
  const parts = sketch.parts.filter(({ placement }) => placement.frame === index);
  const ground = groundOf(frame);
  if (ground?.board) return drawSurface(sketch, { name: frameSurface(index), parts, frame: ground.board });
  if (!ground?.graph || !frame.layout) return null;
  return html("div", { class: "picture" }, drawGraph(sketch, frameSurface(index), parts, ground.graph, frame.layout));
}

/** All of a part but its frame. */
function drawPart(sketch: Sketch, part: Part, numberBox: NumberBox): HTMLElement {
  const { scene, placement } = part;
  const isFramed = part.surface === frameSurface(placement.frame);
  const pieces = [
    scene.board && !isFramed ? drawSurface(sketch, { name: part.surface, parts: [part], frame: undefined }) : null,
    ...scene.piles.map((pile) => drawPile(sketch, part, pile)),
    ...placement.rows.map((row) => drawRow(sketch, part, row)),
    chips(part),
  ].filter((piece) => piece !== null);
  const isFar = scene.tokens.length > 0 && !scene.board && !scene.graph;
  const isBare = !isFramed && pieces.length === 0;
  const hasTitle = isBare || sketch.parts.length > 1;
  const isPlain = !isFramed && pieces.length === 1 && scene.piles.length === 1;
  const games = new Set(sketch.parts.map((other) => other.scene.game));
  const title = isPlain ? (games.size > 1 ? scene.game : undefined) : hasTitle ? scene.title : undefined;
  const value = worth(sketch, part);
  const name = title ? html("code", { title }, title) : null;
  return html(
    "div",
    { class: `part ${isPlain ? "plain-pile" : ""} ${sketch.last?.made.includes(part) ? "moved" : ""}` },
    html("div", { class: "holdings" }, ...pieces, isFar || scene.piles.some(isLong) ? numberBox(part) : null),
    (name ?? value) && html("div", { class: `caption ${isBare ? "alone" : ""}` }, name, value),
  );
}

/** What is left of a part that has gone: the counters that the last move took, if it was that move. */
function drawVacancy({ last, moment }: Sketch, origin: number): HTMLElement {
  const isLast = last && moment.state.frames[last.part.placement.frame]?.origin === origin;
  const ghosts = isLast ? last.part.scene.piles.flatMap((pile) => ghostCounters(takenFrom(pile, last.sites))) : [];
  return html(
    "div",
    { class: "pile" },
    html("span", { class: "size" }, "0"),
    html("div", { class: "counters" }, ...ghosts),
  );
}

export function drawPosition(sketch: Sketch, numberBox: NumberBox): HTMLElement[] {
  const { state, memory } = sketch.moment;
  const originOf = (part: Part): number => state.frames[part.placement.frame]?.origin ?? 0;
  const heads = [...sketch.parts, ...(sketch.last ? [sketch.last.part] : [])].filter(
    ({ scene }) => scene.coin !== undefined,
  );
  for (const head of heads) memory.coinOrigins.add(originOf(head));
  const games = new Map(heads.map(({ scene }) => [scene.game, Array.isArray(scene.coin)]));
  const coins = [...games].map(([game, isGrid]) => {
    const own = sketch.parts.filter(({ scene }) => scene.coin !== undefined && scene.game === game);
    return html("div", { class: "panel rows" }, drawCoins(sketch, game, own, isGrid));
  });
  const panels = [...new Set(state.frames.map((frame) => frame.origin))].flatMap((origin) => {
    const parts = sketch.parts.filter((part) => originOf(part) === origin && part.scene.coin === undefined);
    if (parts.length === 0 && memory.coinOrigins.has(origin)) return [];
    const isShown = (index: number): boolean =>
      parts.length === 0 ? index === origin : parts.some(({ placement }) => placement.frame === index);
    const frames = state.frames.flatMap((frame, index) =>
      isShown(index) ? (drawFrame(sketch, frame, index) ?? []) : [],
    );
    const drawn = [...frames, ...parts.map((part) => drawPart(sketch, part, numberBox))];
    const isRows = frames.length === 0 && !parts.some(({ scene }) => scene.board);
    return [
      html(
        "div",
        { class: `panel ${isRows ? "rows" : ""}` },
        ...(drawn.length > 0 ? drawn : [drawVacancy(sketch, origin)]),
      ),
    ];
  });
  return [...panels, ...coins];
}
