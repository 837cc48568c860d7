/** The views, as two sets of tabs side by side. A narrow screen shows one view, with all the tabs below it. */
import { button, html } from "../dom";
import { icon, words } from "./widgets";

export type ViewName = "editor" | "library" | "tutorial" | "worksheets" | "console" | "play";

interface View {
  tab: HTMLElement;
  panel: HTMLElement;
  side: number;
}

export class Views {
  readonly element = html("main");
  private readonly views = new Map<ViewName, View>();
  private readonly firstShowings = new Map<ViewName, () => void>();
  private readonly narrow = matchMedia("(max-width: 820px)");
  private readonly chosen: ViewName[] = [];
  private front = 0;

  constructor(sides: [ViewName, () => string][][]) {
    sides.forEach((names, side) => {
      const tabs = html("div", { class: "tabs", role: "tablist" });
      const panels = names.map(([name, title]) => {
        const attributes = { role: "tab", id: `tab-${name}`, "aria-controls": `view-${name}` };
        const tab = button(attributes, () => this.show(name), icon(name), html("span", {}, words(title)));
        const panel = html("div", { class: "view", role: "tabpanel", id: `view-${name}`, "aria-labelledby": tab.id });
        tabs.append(tab);
        this.views.set(name, { tab, panel, side });
        this.chosen[side] ??= name;
        return panel;
      });
      tabs.addEventListener("keydown", (event) => this.step(side, event));
      this.element.append(html("div", { class: "side" }, tabs, ...panels));
    });
    this.narrow.addEventListener("change", () => this.update());
    this.update();
  }

  private view(name: ViewName): View {
    const view = this.views.get(name);
    if (!view) throw new Error(`there is no view named ${name}`);
    return view;
  }

  private step(side: number, event: KeyboardEvent): void {
    const names = [...this.views].filter(([, view]) => view.side === side).map(([name]) => name);
    const at = names.findIndex((name) => this.view(name).tab === event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[event.key];
    const name = to === undefined ? undefined : names.at(to);
    if (!name) return;
    event.preventDefault();
    this.show(name);
    this.focusTab(name);
  }

  private update(): void {
    const focused = document.activeElement;
    for (const [name, { tab, panel, side }] of this.views) {
      const isChosen = this.chosen[side] === name;
      panel.hidden = !isChosen || (this.narrow.matches && side !== this.front);
      tab.ariaSelected = String(!panel.hidden);
      tab.tabIndex = isChosen ? 0 : -1;
    }
    // Focus that was in a view now hidden would otherwise fall back to the top of the page.
    const front = this.chosen[this.front];
    if (front && focused?.closest(".view[hidden]")) this.focusTab(front);
  }

  focusTab(name: ViewName): void {
    this.view(name).tab.focus();
  }

  panel(name: ViewName): HTMLElement {
    return this.view(name).panel;
  }

  /** Puts work off until the view is needed, so that the page opens sooner. */
  whenFirstShown(name: ViewName, action: () => void): void {
    this.firstShowings.set(name, action);
  }

  show(name: ViewName): void {
    this.front = this.view(name).side;
    this.chosen[this.front] = name;
    this.update();
    this.firstShowings.get(name)?.();
    this.firstShowings.delete(name);
  }
}
