/** What the core says of a match. docs/embedding.md describes each key. */

import type { Line } from "../context/protocol";

/** An integer beyond 2^53 arrives as a text. */
export type Count = number | string;
/** A cell, a vertex, or a number along a strip. */
export type Place = number | string | (number | string)[];
export type Point = [x: number, y: number];

export interface Pile {
  field: string;
  index?: number;
  size: Count;
}

export interface Token {
  field: string;
  index?: number;
  at: Place;
  letter: string;
}

export interface Board {
  width: number;
  height: number;
  strip: boolean;
  cells: string[][];
}

export interface Graph {
  directed: boolean;
  vertices: Place[];
  edges: [Place, Place][];
}

export interface Scene {
  title: string;
  game?: string;
  piles: Pile[];
  tokens: Token[];
  variables: Record<string, unknown>;
  board?: Board;
  graph?: Graph;
  coin?: Place;
}

interface Figure {
  scenes: Scene[];
  misere: boolean;
}

export type Site =
  | { site: "counters" | "added"; field: string; index?: number; count: Count }
  | { site: "pieces"; field?: string; index?: number; sizes: Count[] }
  | { site: "token"; field: string; index?: number; from: Place; to: Place }
  | { site: "cell"; at: Point; content: string }
  | { site: "vertex" | "coin"; at: Place }
  | { site: "edge"; from: Place; to: Place };

export type Pick =
  | { report: "cell" | "vertex"; at: Place }
  | { report: "edge"; from: Place; to: Place; colour?: string }
  | { report: "item"; field: string; index: number };

interface Worded {
  text: string;
  document: [{ scene: number; sites: Site[] }];
}

export interface Move extends Worded {
  label: string | null;
  result: Count;
  picks: Pick[];
}

export interface Placement {
  frame: number;
  offset: Point;
  edges: [Place, Place, string][] | null;
  rows: { field: string; items: string[] }[];
}

export interface Layout {
  centres: Point[];
  bends: number[];
  radius: number;
  ground: Place | null;
}

export interface Frame {
  origin: number;
  document?: [Figure];
  layout?: Layout;
}

export interface LastMove extends Worded {
  from: { document: [Figure] };
  placement: Placement;
  parts: number;
  picks: Pick[];
}

export interface State {
  position: Count;
  start: Count;
  opponent: "grundy" | "friend";
  mover: string | null;
  side: "Left" | "Right" | null;
  status: string;
  can_undo: boolean;
  history: { mover: string; name: string; words: string }[];
  last: LastMove | null;
  frames: Frame[];
  placements: Placement[];
  document: [Figure];
}

export interface Turn {
  report: "show";
  moves: Move[];
  ways: Move[];
  move_count: number | null;
  partial: number[];
}

export interface Grid {
  scene: number;
  title: string;
  field: string;
  index: number | null;
  places: Place[];
  values: (string | null)[];
}

export interface MoveValue {
  label: string;
  value: string | null;
  verdict: "win" | "draw" | "loss";
}

export interface Values {
  report: "values";
  summary: string;
  parts: (string | null)[];
  grids: Grid[];
  moves: MoveValue[];
}

export interface Review {
  report: "play";
  winner: string;
  blunders: number[];
  state: State;
}

export interface MatchLine extends Line {
  result?: Turn | Values | Review | string | null;
  state?: State;
  question?: { start: Count; answers: string[] };
  move?: Move | null;
  moves?: Move[];
}

export function reportOf(line: MatchLine): Turn | Values | Review | null {
  return typeof line.result === "object" ? line.result : null;
}

/** Whether the line takes a match forward, and is not just a remark. */
export function isOfMatch(line: Line): boolean {
  const own = line as MatchLine;
  return own.state !== undefined || own.question !== undefined || reportOf(own)?.report === "play";
}

export const scenesOf = (state: State): Scene[] => state.document[0].scenes;
export const sitesOf = (move: Worded): Site[] => move.document[0].sites;
export const sceneIndexOf = (move: Worded): number => move.document[0].scene;
/** The frame's board or graph, as a scene. */
export const groundOf = (frame: Frame | undefined): Scene | undefined => frame?.document?.[0].scenes[0];

export function placeText(place: Place): string {
  return Array.isArray(place) ? `(${place.join(", ")})` : String(place);
}

/** A number along a strip is a cell of its one row. */
export function pointOf(place: Place): Point {
  return Array.isArray(place) ? [Number(place[0]), Number(place[1])] : [Number(place), 0];
}

export const samePlace = (a: Place, b: Place): boolean => JSON.stringify(a) === JSON.stringify(b);
