/** The view in which a match is played. */

import type { Line, Listener, Reply } from "../context/protocol";
import { button, html } from "../dom";

export interface PlayOptions {
  run(text: string, listener: Listener): Promise<Reply>;
  answer(line: string | null, listener: Listener): Promise<Reply>;
  render(line: Line): HTMLElement;
}

export interface PlayView {
  /** Begins a match from the text of a position. */
  start(position: string): void;
  /** Fills the position box, unless a match is open. */
  suggest(position: string): void;
  /** Takes over the match that a run of `play` has begun. */
  adopt(lines: Line[], reply: Reply): void;
  /** The language has changed. */
  refresh(): void;
  /** The context was lost or replaced, so no match is open. */
  closed(): void;
}

interface Turn {
  moves?: { label: string; text: string }[];
}

export function createPlayView(parent: HTMLElement, options: PlayOptions): PlayView {
  const show = (lines: Line[]): void => {
    const moves = lines.flatMap((line) => (line.result as Turn | undefined)?.moves ?? []);
    const choices = moves.map((move) => button({}, () => ask((hear) => options.answer(move.label, hear)), move.text));
    parent.replaceChildren(...lines.map((line) => options.render(line)), html("p", {}, ...choices));
  };
  const ask = (call: (listener: Listener) => Promise<Reply>): void => {
    const lines: Line[] = [];
    void call((output) => output.event === "line" && lines.push(output.line)).then(() => show(lines));
  };
  return {
    start: (position) => ask((hear) => options.run(`play(${position}, "Left", "me")`, hear)),
    suggest: () => undefined,
    adopt: show,
    refresh: () => undefined,
    closed: () => parent.replaceChildren(),
  };
}
