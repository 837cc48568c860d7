/** The clicks that make each move, from its sites and picks. */

import { pointOf, samePlace, sceneIndexOf, sitesOf, type Move, type Pick, type Pile, type Site } from "./data";
import { keys, mostDrawn, placeKey, tokenAt, type Part } from "./parts";

/** The keys of `ordered` are clicked in turn, and then those of `rest` in any order. */
export interface Gesture {
  move: Move;
  part: Part;
  ordered: string[];
  rest: string[];
}

type Clicks = [ordered: string[], rest: string[]];

const mostPiecesRearranged = 4;

function edgeKey(part: Part, { from, to, colour }: Omit<Pick & { report: "edge" }, "report">): string {
  const { graph } = part.scene;
  // A player may name the ends of an arc in either order, if both of them go.
  const isReversed = graph?.directed && !graph.edges.some(([a, b]) => samePlace(a, from) && samePlace(b, to));
  return keys.edge(part.surface, isReversed ? [to, from] : [from, to], graph?.directed ?? false, colour);
}

function pickKey(part: Part, pick: Pick): string {
  if (pick.report === "item") return keys.item(part, pick.field, pick.index);
  return pick.report === "edge" ? edgeKey(part, pick) : placeKey(part, pick.at);
}

function namesPile(site: { field?: string; index?: number }, pile: Pile): boolean {
  return site.field === undefined || (site.field === pile.field && site.index === pile.index);
}

/** How many counters the sites take from the pile; or add, if it is negative. */
export function takenFrom(pile: Pile, sites: Site[]): bigint {
  let taken = 0n;
  for (const site of sites) {
    if (site.site === "counters" && namesPile(site, pile)) taken += BigInt(site.count);
    if (site.site === "added" && namesPile(site, pile)) taken -= BigInt(site.count);
  }
  return taken;
}

function arrangements(sizes: bigint[]): bigint[][] {
  if (sizes.length < 2 || sizes.length > mostPiecesRearranged) return [sizes];
  return [...new Set(sizes)].flatMap((size) =>
    arrangements(sizes.toSpliced(sizes.indexOf(size), 1)).map((others) => [size, ...others]),
  );
}

/** A pile is taken down to a counter, and is then split at gaps, with its pieces in any order. */
function pileClicks(part: Part, sites: Site[]): Clicks[] {
  const counters = part.scene.piles.flatMap((pile) => {
    const taken = takenFrom(pile, sites);
    return taken === 0n ? [] : [keys.counter(part, pile, BigInt(pile.size) - taken - (taken < 0n ? 1n : 0n))];
  });
  const splits = sites.flatMap((site) => (site.site === "pieces" && site.sizes.length > 1 ? [site] : []));
  const [split] = splits;
  const pile = split && part.scene.piles.find((candidate) => namesPile(split, candidate));
  if (!split || !pile || splits.length > 1) return [[[], counters]];
  return arrangements(split.sizes.map(BigInt)).map((sizes) => {
    let at = 0n;
    return [counters, sizes.slice(0, -1).map((size) => keys.gap(part, pile, (at += size)))];
  });
}

function tokenClicks(part: Part, sites: Site[], picks: string[]): Clicks[] {
  const { board, graph } = part.scene;
  if (!board && !graph) return [];
  const clicks: string[] = [];
  const passed = new Set<string>();
  for (const site of sites) {
    if (site.site !== "token") continue;
    if (part.surface.startsWith("part") && Math.max(...pointOf(site.to)) >= mostDrawn) return [];
    const token = tokenAt(part.scene, site);
    if (token && !clicks.includes(keys.token(part, token))) clicks.push(keys.token(part, token));
    clicks.push(placeKey(part, site.to));
    passed.add(placeKey(part, site.from)).add(placeKey(part, site.to));
  }
  return [[[...clicks, ...picks.filter((pick) => !passed.has(pick))], []]];
}

function siteKeys(part: Part, sites: Site[], kind: Site["site"]): string[] {
  const named = sites.flatMap((site) => {
    if (site.site !== kind) return [];
    if (site.site === "edge") return [edgeKey(part, site)];
    if (site.site === "coin") return [keys.coin(part.scene.game, pointOf(site.at))];
    return "at" in site ? [placeKey(part, site.at)] : [];
  });
  return [...new Set(named)];
}

function clicksOf(part: Part, move: Move): Clicks[] {
  const sites = sitesOf(move);
  const picks = move.picks.map((pick) => pickKey(part, pick));
  if (sites.some((site) => site.site === "token")) return tokenClicks(part, sites, picks);
  if (part.scene.coin !== undefined) {
    const head = keys.coin(part.scene.game, pointOf(part.scene.coin));
    return [[[head], siteKeys(part, sites, "coin").filter((coin) => coin !== head)]];
  }
  const edges = siteKeys(part, sites, "edge");
  if (picks.length > 0) {
    const isRun = move.picks.every((pick) => pick.report === "item");
    const alsoByEdge = edges.length > 0 && move.picks.every((pick) => pick.report === "vertex");
    const clicks: Clicks = isRun ? [[], [...new Set(picks)]] : [picks, []];
    return alsoByEdge ? [clicks, [[], edges]] : [clicks];
  }
  const places = edges.length > 0 ? edges : [...siteKeys(part, sites, "cell"), ...siteKeys(part, sites, "vertex")];
  return places.length > 0 ? [[[], places]] : pileClicks(part, sites);
}

export function gesturesOf(part: Part, move: Move): Gesture[] {
  return clicksOf(part, move)
    .filter(([ordered, rest]) => ordered.length + rest.length > 0)
    .map(([ordered, rest]) => ({ move, part, ordered, rest }));
}

/** The keys of all that the sites change, apart from the tokens themselves. */
export function changedBy(part: Part, sites: Site[]): string[] {
  const changed = (["cell", "vertex", "edge", "coin"] as const).flatMap((kind) => siteKeys(part, sites, kind));
  for (const pile of part.scene.piles) {
    const taken = takenFrom(pile, sites);
    const size = BigInt(pile.size);
    for (let i = 0n; i < mostDrawn && i < (taken < 0n ? -taken : taken); i++)
      changed.push(keys.counter(part, pile, taken < 0n ? size + i : size - 1n - i));
  }
  return changed;
}

export function touchedBy(gesture: Gesture): string[] {
  return [...gesture.ordered, ...gesture.rest, ...changedBy(gesture.part, sitesOf(gesture.move))];
}

/** What the move's first gesture touches. */
export function touchedByMove(parts: Part[], move: Move): string[] {
  const part = parts[sceneIndexOf(move)];
  const [gesture] = part ? gesturesOf(part, move) : [];
  return gesture ? touchedBy(gesture) : [];
}
