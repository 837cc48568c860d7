/** Tokens, stones and arrows, for boards and graphs. */

import { svg } from "../dom";
import { t } from "../language";
import { placeText, type Point, type Scene, type Token } from "./data";
import { fieldName } from "./parts";

/** The same colours, for the same names, as in the core's own pictures. stage.css has their tones. */
const palette = [
  "orange",
  "blue bleu",
  "green vert",
  "violet purple",
  "yellow jaune",
  "red rouge",
  "black noir",
  "white blanc",
];

const namedColour = (field: string): number => palette.findIndex((names) => names.split(" ").includes(field));
const fieldsOf = (scene: Scene): string[] => [...new Set(scene.tokens.map((token) => token.field))];

/** The class of a token's colour: the one that its field is named after, or else the first that is free. */
export function tokenColour(scene: Scene, field: string): string {
  const fields = fieldsOf(scene);
  const free = [...palette.keys()].filter((colour) => !fields.map(namedColour).includes(colour));
  const rank = fields.filter((other) => namedColour(other) < 0).indexOf(field);
  return `colour-${rank < 0 ? namedColour(field) : (free[rank % free.length] ?? 0)}`;
}

/** Empty if the scene has tokens of only one field. */
export function tokenLetter(scene: Scene, token: Token): string {
  return fieldsOf(scene).length > 1 ? token.letter : "";
}

export function tokenLabel(token: Token): string {
  return t("Token {name} at {place}", { name: fieldName(token), place: placeText(token.at) });
}

/** The side that a letter or a colour's name usually stands for, as a class. */
export function sideColour(name: string): string {
  if (/^(x|t|b|l|blue|bleu|left)$/i.test(name)) return "left";
  if (/^(o|f|r|red|rouge|right)$/i.test(name)) return "right";
  return /^(g|e|green|vert)$/i.test(name) ? "either" : "plain";
}

export function disc(kind: string, [x, y]: Point, radius: number, letter: string): SVGGElement {
  return svg(
    "g",
    { class: `disc ${kind}` },
    svg("circle", { class: "shade", cx: x, cy: y + 0.1 * radius, r: radius }),
    svg("circle", { class: "face", cx: x, cy: y, r: radius }),
    letter
      ? svg("text", { x, y, "font-size": 1.1 * radius }, letter)
      : svg("circle", { class: "rim", cx: x, cy: y, r: 0.58 * radius }),
  );
}

export function stone(content: string, at: Point, radius: number): SVGGElement {
  const [x, y] = at;
  const arm = 0.36 * radius;
  const element = disc(`stone ${sideColour(content)}`, at, radius, content === "x" || content === "o" ? " " : content);
  if (content === "x")
    element.append(
      svg("path", {
        class: "sign",
        d: `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`,
      }),
    );
  if (content === "o") element.append(svg("circle", { class: "sign", cx: x, cy: y, r: 1.2 * arm }));
  return element;
}

function towards([x, y]: Point, [toX, toY]: Point, forward: number, side = 0): Point {
  const length = Math.max(1, Math.hypot(toX - x, toY - y));
  const [dx, dy] = [(toX - x) / length, (toY - y) / length];
  return [x + dx * forward - dy * side, y + dy * forward + dx * side];
}

export interface Curve {
  path: string;
  /** The point that is this fraction of the way along. */
  at: (fraction: number) => Point;
  /** An arrow's head, at its end. */
  head: string;
}

/** A curve whose middle is `bend` to one side. It stops short of each end by that end's gap. */
export function curve(from: Point, to: Point, bend: number, [fromGap, toGap]: Point, headSize = 8): Curve {
  const half = Math.hypot(to[0] - from[0], to[1] - from[1]) / 2;
  const control = towards(from, to, half, 2 * bend);
  const tip = towards(to, control, toGap);
  const end = towards(tip, control, 0.6 * headSize);
  const barbs = [0.5, -0.5].map((side) => towards(tip, control, headSize, side * headSize).join(" "));
  return {
    path: `M${towards(from, control, fromGap).join(" ")}Q${control.join(" ")} ${end.join(" ")}`,
    at: (fraction) => towards(from, to, 2 * half * fraction, 4 * fraction * (1 - fraction) * bend),
    head: `M${tip.join(" ")}L${barbs.join("L")}z`,
  };
}

export function lastArrow({ path, head }: Curve): SVGGElement {
  return svg(
    "g",
    { class: "last-arrow", "aria-hidden": "true" },
    svg("path", { class: "shaft", d: path }),
    svg("path", { d: head }),
  );
}
