/** Moves in words: the choice that a click leaves, all the legal moves, and the moves so far. */

import { button, html, type Child } from "../dom";
import { t } from "../language";
import type { Move, MoveValue, State, Turn } from "./data";
import type { Selection } from "./selection";

export interface MoveActions {
  play(move: Move): void;
  /** Null when no move is pointed at. */
  preview(move: Move | null): void;
  valueOf(move: Move): MoveValue | undefined;
}

const mostOffered = 8;
const mostListed = 300;

export function moveButton(
  move: Move,
  actions: MoveActions,
  { isPrimary = false, withResult = false } = {},
): HTMLButtonElement {
  const { value, verdict } = actions.valueOf(move) ?? {};
  const wins = verdict === "win";
  const element = button(
    { class: `move ${isPrimary ? "primary" : ""}` },
    () => actions.play(move),
    html("span", {}, move.text, withResult && html("code", {}, `→ ${move.result}`)),
    value || wins
      ? html(
          "span",
          { class: `tag ${wins ? "winning" : ""}` },
          wins && html("span", { role: "img", "aria-label": t("wins") }, "★"),
          value ?? "",
        )
      : null,
  );
  for (const name of ["pointerenter", "focus"]) element.addEventListener(name, () => actions.preview(move));
  for (const name of ["pointerleave", "blur"]) element.addEventListener(name, () => actions.preview(null));
  return element;
}

function instruction({ next, previous }: Selection): string {
  const [kind, otherKind] = new Set([...next.keys()].map((key) => key.split(" ")[0]));
  if (otherKind) return t("Choose any of the marked places.");
  const hasToken = [...next.values()][0]?.[0]?.ordered[0]?.startsWith("token") ?? false;
  if (kind === "counter")
    return previous ? t("Choose a counter of another pile.") : t("Choose a counter, to take it and all after it.");
  if (kind === "gap") return t("Choose where to split.");
  if (kind === "token") return t("Choose a token.");
  if (kind === "coin") return previous ? t("Choose another coin to turn.") : t("Choose a head to turn.");
  if (kind === "edge") return t("Choose an edge.");
  if (kind === "item") return t("Choose an item.");
  if (kind && hasToken) return t("Choose where it goes.");
  if (kind === "vertex") return t("Choose a vertex.");
  if (kind === "cell") return previous ? t("Choose the next cell.") : t("Choose a cell.");
  return t("Choose a move.");
}

/** What to click next, and buttons for the moves that no further click would tell apart. */
export function chooser(selection: Selection, actions: MoveActions, cancel: () => void): Child[] {
  const { proposal, previous, next, legal } = selection;
  const settled = selection.complete.map(({ move }) => move);
  const moves = previous ? (proposal ? [proposal.move] : settled) : legal.unplaced;
  const offered = moves.slice(0, previous || next.size === 0 ? mostListed : mostOffered);
  const withResult = !proposal && previous !== null && offered.length > 1;
  const isOnlyWay = proposal !== undefined && next.size === 0;
  return [
    !isOnlyWay && html("p", { class: "instruction" }, instruction(selection)),
    offered.length > 0 && next.size > 0 && html("p", { class: "instruction" }, t("Or play:")),
    ...offered.map((move) => moveButton(move, actions, { isPrimary: move === proposal?.move, withResult })),
    previous && button({ class: "quiet cancel" }, cancel, t("Cancel")),
  ];
}

/** Once a choice is under way, only the moves that it leaves. */
export function legalMoves(turn: Turn, selection: Selection, actions: MoveActions): Child[] {
  const moves = selection.previous ? selection.choices.map(({ move }) => move) : turn.moves;
  const listed = moves.slice(0, mostListed);
  const isCut = listed.length < moves.length || turn.partial.length > 0;
  return [
    html("ul", {}, ...listed.map((move) => html("li", {}, moveButton(move, actions, { withResult: true })))),
    isCut && html("p", { class: "instruction" }, t("Only some of the moves are listed. Any other can be typed.")),
  ];
}

export function movesSoFar({ history }: State, blunders: number[]): HTMLElement {
  const items = history.map(({ name, words }, index) =>
    html(
      "li",
      {},
      html("b", {}, name),
      " ",
      words,
      blunders.includes(index + 1) && html("span", { class: "blunder" }, t("blunder")),
    ),
  );
  return html("ol", {}, ...items);
}
