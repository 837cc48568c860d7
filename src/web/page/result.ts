/** One line of the core's output as an element, with what can be done with it. */
import "./report.css";
import type { Line } from "../context/protocol";
import { button, html, withCode } from "../dom";
import { t } from "../language";
import { buttonRow, icon } from "./widgets";

export interface ResultActions {
  save: (line: Line, extension: string) => void;
  play?: (position: string) => void;
  /** Null if the page has no such file. */
  placeOpener: (path: string, line: number, column: number) => (() => void) | null;
}

/** What overflows is scrolled, which a keyboard can do only if it can reach it. */
const overflows = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) overflows.unobserve(target);
    else if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

/** A picture shrinks to fit, but not so far that its words cannot be read. */
function fitPicture(picture: SVGSVGElement): void {
  const width = picture.width.baseVal.value;
  picture.style.minWidth = `${0.62 * width}px`;
  if (picture.nextElementSibling) picture.ariaHidden = "true";
}

export function reportElement(line: Line): HTMLElement {
  const report = html("div", { class: "report" });
  // The core has escaped all that a user wrote, and the page's policy lets no script in.
  if (line.html === undefined) report.append(html("p", {}, line.error ?? "", line.hint ? `\n${line.hint}` : ""));
  else report.innerHTML = line.html;
  for (const words of report.querySelectorAll("p, p > *")) {
    for (const node of [...words.childNodes]) if (node instanceof Text) node.replaceWith(...withCode(node.data));
  }
  report.querySelectorAll("svg").forEach(fitPicture);
  for (const wide of report.querySelectorAll(".wide")) overflows.observe(wide);
  return report;
}

function downloads(line: Line, { save }: ResultActions): HTMLElement | null {
  if (!line.formats) return null;
  const buttons = line.formats.map((extension) =>
    button(
      { class: "quiet small", "aria-label": t("Download as {format}", { format: extension }) },
      () => save(line, extension),
      extension,
    ),
  );
  return html("span", { class: "formats" }, icon("download"), ...buttons);
}

export function renderLine(line: Line, actions: ResultActions): HTMLElement {
  const { play } = actions;
  const { play: position, file, line: number = 1, column = 1 } = line;
  const openPlace = file === undefined ? null : actions.placeOpener(file, number, column);
  const buttons = [
    play && position ? button({ class: "small" }, () => play(position), icon("play"), t("Play this")) : null,
    openPlace && button({ class: "small" }, openPlace, t("Go to line {line}", { line: number })),
    downloads(line, actions),
  ];
  const isProblem = line.error !== undefined || line.check === "failed";
  return html(
    "div",
    { class: `result ${isProblem ? (line.kind ?? "error") : ""}` },
    reportElement(line),
    buttons.some(Boolean) && buttonRow(...buttons),
  );
}
