/** The parts of a position, and the keys that name whatever can be pointed at in them. */

import {
  groundOf,
  pointOf,
  samePlace,
  sceneIndexOf,
  scenesOf,
  type Pile,
  type Place,
  type Placement,
  type Point,
  type Scene,
  type State,
  type Token,
} from "./data";

export interface Part {
  index: number;
  scene: Scene;
  placement: Placement;
  /** Parts that lie on one board or graph have the same surface. */
  surface: string;
}

/** A longer pile shows only its end, and a board made for tokens is no wider. */
export const mostDrawn = 60;

function partOf(state: State, index: number, scene: Scene, placement: Placement): Part {
  const isFramed = groundOf(state.frames[placement.frame]) !== undefined;
  return { index, scene, placement, surface: isFramed ? frameSurface(placement.frame) : `part${index}` };
}

export const frameSurface = (frame: number): string => `frame${frame}`;

export function partsOf(state: State): Part[] {
  return scenesOf(state).flatMap((scene, index) => {
    const placement = state.placements[index];
    return placement ? [partOf(state, index, scene, placement)] : [];
  });
}

/** The part in which the last move was made, as it was then. */
export function partBefore(state: State): Part | undefined {
  const scene = state.last?.from.document[0].scenes[0];
  return state.last && scene ? partOf(state, sceneIndexOf(state.last), scene, state.last.placement) : undefined;
}

export function pointIn(part: Part, place: Place): Point {
  const [x, y] = pointOf(place);
  return [x + part.placement.offset[0], y + part.placement.offset[1]];
}

/** A site's index may be out of date once an earlier step has sorted the list. */
export function tokenAt(scene: Scene, site: { field: string; index?: number; from: Place }): Token | undefined {
  const there = scene.tokens.filter((token) => token.field === site.field && samePlace(token.at, site.from));
  return there.find((token) => token.index === site.index) ?? there[0];
}

type Named = { field: string; index?: number | null };

export const fieldName = ({ field, index }: Named): string =>
  typeof index === "number" ? `${field}[${index}]` : field;

export const keys = {
  cell: (surface: string, [x, y]: Point): string => `cell ${surface} ${x},${y}`,
  vertex: (surface: string, at: Place): string => `vertex ${surface} ${JSON.stringify(at)}`,
  edge(surface: string, ends: [Place, Place], isDirected: boolean, colour = ""): string {
    const names = ends.map((end) => JSON.stringify(end));
    return `edge ${surface} ${(isDirected ? names : names.sort()).join(" ")} ${colour}`.trim();
  },
  token: (part: Part, token: Token): string => `token ${part.index} ${fieldName(token)}`,
  /** Counters count from 0. One beyond the pile's end stands for adding up to it. */
  counter: (part: Part, pile: Pile, at: bigint): string => `counter ${part.index} ${fieldName(pile)} ${at}`,
  /** The gap before a counter. */
  gap: (part: Part, pile: Pile, at: bigint): string => `gap ${part.index} ${fieldName(pile)} ${at}`,
  coin: (game: string | undefined, [x, y]: Point): string => `coin ${game ?? ""} ${x},${y}`,
  item: (part: Part, field: string, index: number): string => `item ${part.index} ${field} ${index}`,
};

export function placeKey(part: Part, place: Place): string {
  return part.scene.board ? keys.cell(part.surface, pointIn(part, place)) : keys.vertex(part.surface, place);
}
