/** The form that begins a match. */

import { html, onSubmit } from "../dom";
import { t } from "../language";

function relabel(select: HTMLSelectElement, texts: Record<string, string>): void {
  const { value } = select;
  select.replaceChildren(
    ...Object.entries(texts).map(([own, text]) => html("option", { value: own, selected: own === value }, text)),
  );
}

export class MatchForm {
  readonly element = html("form", { class: "match-form" });
  readonly position = html("input", {
    name: "position",
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    placeholder: "nim(3, 4, 5)",
  });
  private readonly opponent = html("select", { name: "opponent" });
  private readonly starter = html("select", { name: "starter" });
  private readonly side = html("select", { name: "side" });
  private readonly names = { opponent: html("span"), starter: html("span"), side: html("span") };
  private readonly submit = html("button", { class: "primary" });
  /** A position that is known to have no sides. */
  private impartial: string | null = null;

  constructor(onStart: () => void, onChoice: () => void) {
    const choices = (["opponent", "starter", "side"] as const).map((name) =>
      html("label", {}, this.names[name], this[name]),
    );
    this.element.append(
      html("div", { class: "entry" }, this.position, this.submit),
      html("div", { class: "choices" }, ...choices),
    );
    onSubmit(this.element, onStart);
    this.element.addEventListener("input", () => this.hideNeedless());
    for (const select of [this.opponent, this.starter, this.side]) select.addEventListener("change", onChoice);
    this.refresh();
  }

  private hideNeedless(): void {
    const isFriend = !this.isAgainstGrundy;
    this.starter.parentElement?.toggleAttribute("hidden", isFriend);
    this.side.parentElement?.toggleAttribute("hidden", this.position.value === this.impartial);
    this.names.side.textContent = isFriend ? t("First move") : t("My side");
  }

  refresh(): void {
    this.position.ariaLabel = t("Position to play");
    this.submit.textContent = t("Start");
    this.names.opponent.textContent = t("Against");
    this.names.starter.textContent = t("First move");
    relabel(this.opponent, { grundy: "grundy", friend: t("a friend") });
    relabel(this.starter, { me: t("me"), grundy: "grundy" });
    relabel(this.side, { Left: "Left", Right: "Right" });
    this.hideNeedless();
  }

  fill(position: string): void {
    this.position.value = position;
    this.hideNeedless();
  }

  noteImpartial(position: string): void {
    this.impartial = position;
    this.hideNeedless();
  }

  /** Shows the choices of a match that was set up elsewhere. */
  choose(opponent: string, starter: string, side: string | null): void {
    this.opponent.value = opponent;
    if (opponent === "grundy") this.starter.value = starter;
    if (side) this.side.value = side;
    this.hideNeedless();
  }

  get isAgainstGrundy(): boolean {
    return this.opponent.value === "grundy";
  }

  statement(position: string): string {
    return `play(${position}, "${this.side.value}", "${this.isAgainstGrundy ? this.starter.value : "friend"}")`;
  }
}
