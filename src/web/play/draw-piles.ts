/** Piles of counters, rows of coins, and the rows that variables hold. They wrap like text, so they are not pictures. */

import { html } from "../dom";
import { t } from "../language";
import { placeText, pointOf, sceneIndexOf, sitesOf, type Pile, type Point } from "./data";
import { takenFrom } from "./gestures";
import { fieldName, keys, mostDrawn, type Part } from "./parts";
import { sideColour } from "./pieces";
import type { Sketch } from "./sketch";

const endOfLongPile = 20n;
const mostGhosts = 20n;

export const isLong = (pile: Pile): boolean => BigInt(pile.size) > mostDrawn;

/** How many counters the last move took from this pile. Those of a split are shown after its last piece. */
function lastTaken({ last }: Sketch, part: Part, pile: Pile): bigint {
  if (last?.made.at(-1) !== part) return 0n;
  const size = BigInt(pile.size);
  const changes = last.part.scene.piles
    .filter((old) => old.field === pile.field)
    .map((old) => ({ old, taken: takenFrom(old, last.sites) }))
    .filter(({ old, taken }) => taken !== 0n && (last.made.length > 1 || BigInt(old.size) - taken === size));
  const own = changes.find(({ old }) => old.index === pile.index);
  if (own) return own.taken;
  // A sorted list may have moved the pile, which is then known by its size.
  const alike = part.scene.piles.filter((other) => other.field === pile.field && other.size === pile.size);
  const [moved] = changes.filter(({ old }) => !alike.some((other) => other.index === old.index));
  return moved && alike[0] === pile ? moved.taken : 0n;
}

export function ghostCounters(count: bigint): HTMLElement[] {
  const ghosts = Array.from({ length: Number(count < mostGhosts ? count : mostGhosts) }, () =>
    html("span", { class: "counter gone" }),
  );
  return count > mostGhosts ? [...ghosts, html("span", { class: "more" }, "…")] : ghosts;
}

function counter(sketch: Sketch, part: Part, pile: Pile, at: bigint, isNew: boolean): HTMLElement {
  const size = BigInt(pile.size);
  const key = keys.counter(part, pile, at);
  const gapKey = keys.gap(part, pile, at);
  const count = String(at < size ? size - at : at + 1n - size);
  const label = at < size ? t("Take {count}", { count }) : t("Add {count}", { count });
  const gap = sketch.isActive(gapKey) && sketch.rowSpot("gap", gapKey, t("Split after {count}", { count: String(at) }));
  const kind = `counter ${at >= size ? "room" : isNew ? "new" : ""}`;
  return html(
    "span",
    { class: `slot ${at % 5n === 4n ? "fifth" : ""}` },
    gap,
    sketch.rowSpot(kind, key, sketch.isActive(key) ? label : ""),
  );
}

export function drawPile(sketch: Sketch, part: Part, pile: Pile): HTMLElement {
  sketch.beginDrawing();
  const size = BigInt(pile.size);
  const taken = lastTaken(sketch, part, pile);
  let end = size;
  for (let at = size; at < size + BigInt(mostDrawn); at++)
    if (sketch.isActive(keys.counter(part, pile, at))) end = at + 1n;
  const slots: HTMLElement[] = isLong(pile) ? [html("span", { class: "more" }, "…")] : [];
  let first = isLong(pile) ? size - endOfLongPile : 0n;
  // A grey counter means that there is no such move, which is not known of a part whose moves are only partly listed.
  if (isLong(pile) && sketch.moment.selection.legal.partial.includes(part.index))
    while (first < size - 1n && !sketch.isActive(keys.counter(part, pile, first))) first++;
  for (let at = first; at < end; at++) slots.push(counter(sketch, part, pile, at, at >= size + taken));
  if (taken > end - size) slots.push(...ghostCounters(taken - (end - size)));
  const name = part.scene.piles.length > 1 ? `${fieldName(pile)} = ${pile.size}` : String(pile.size);
  return html(
    "div",
    { class: "pile", role: "group", "aria-label": t("Pile {name} of {part}", { name, part: part.scene.title }) },
    html("span", { class: "size", "aria-hidden": "true" }, name),
    html("div", { class: "counters" }, ...slots),
  );
}

export function drawRow(sketch: Sketch, part: Part, { field, items }: { field: string; items: string[] }): HTMLElement {
  sketch.beginDrawing();
  const tiles = items.map((item, index) =>
    sketch.rowSpot(
      `item ${sideColour(item)}`,
      keys.item(part, field, index),
      `${fieldName({ field, index })}: ${item}`,
      item,
    ),
  );
  return html("div", { class: "items", role: "group", "aria-label": field }, ...tiles);
}

/** The heads of one game. The core's position may have several heads at one place, so those are stacked. */
export function drawCoins(sketch: Sketch, game: string | undefined, heads: Part[], isGrid: boolean): HTMLElement {
  sketch.beginDrawing();
  const places = heads.map((head) => pointOf(head.scene.coin ?? 0));
  const turned = sketch.moment.selection.legal.gestures
    .filter(({ move }) => heads.some((head) => head.index === sceneIndexOf(move)))
    .flatMap(({ move }) => sitesOf(move).flatMap((site) => (site.site === "coin" ? [pointOf(site.at)] : [])));
  const all = [...places, ...turned];
  const [right, top] = sketch.extent(`coins ${game ?? ""}`, all);
  const [hasZero] = sketch.extent(
    `zero ${game ?? ""}`,
    all.map(([x, y]): Point => [Number(x === 0 || (isGrid && y === 0)), 0]),
  );
  const first = hasZero ? 0 : 1;
  const coins: HTMLElement[] = [];
  for (let y = top; y >= (isGrid ? first : 0); y--) {
    for (let x = first; x <= right; x++) {
      const stack = heads.filter((_, index) => places[index]?.[0] === x && places[index][1] === y);
      const place = placeText(isGrid ? [x, y] : x);
      const value = stack[0] && sketch.moment.values?.parts[stack[0].index];
      const face = stack.length === 0 ? t("T") : stack.length === 1 ? t("H") : `${t("H")}×${stack.length}`;
      const label =
        stack.length === 0
          ? t("Coin {place}, tails", { place })
          : t("Coin {place}, heads: {count}", { place, count: stack.length });
      const coin = sketch.rowSpot(`coin ${stack.length > 0 ? "head" : ""}`, keys.coin(game, [x, y]), label, face);
      const caption = html("small", { "aria-hidden": "true" }, isGrid ? `${x},${y}` : place);
      coins.push(
        html("span", { class: "coin-slot" }, coin, caption, value ? html("span", { class: "worth" }, value) : null),
      );
    }
  }
  const element = html("div", { class: `coins ${isGrid ? "grid" : ""}`, role: "group", "aria-label": game }, ...coins);
  element.style.setProperty("--columns", String(right + 1 - first));
  return element;
}
