/** Small parts that several panes use: icons, words that follow the language, dialogs, notices and downloads. */
import { button, html, svg, type Child } from "../dom";
import { t } from "../language";

const outlines = {
  run: "M7 4.5v15l12-7.5z",
  stop: "M6 6h12v12H6z",
  editor: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  console: "M4 6l6 6-6 6M12 18h8",
  play: "M4 4h16v16H4zM12 4v16M4 12h16M8 8h.01M16 16h.01",
  library: "M4 4h4v16H4zM8 7h4v13H8zM13.5 7.5l3.5-1 3.5 12.5-3.5 1z",
  tutorial: "M12 6c-2-1.5-5-2-9-1.5v14c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5v-14c-4-.5-7 0-9 1.5zv14",
  worksheets: "M5 3h14v18H5zM8.5 9l1.5 1.5 3-3.5M8.5 15.5h7",
  add: "M12 5v14M5 12h14",
  open: "M3 19V5h6l2 2.5h8V10M3 19l3-9h16l-3 9z",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  link: "M10 14a4 4 0 0 0 5.7 0l3-3A4 4 0 0 0 13 5.3l-1 1M14 10a4 4 0 0 0-5.7 0l-3 3A4 4 0 0 0 11 18.7l1-1",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M13 4.5h4v5h-4zM7 14.5h4v5H7z",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  about: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v5.5M12 7.5h.01",
  enter: "M19 5v8H6M10 9l-4 4 4 4",
  clear: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  close: "M6 6l12 12M18 6L6 18",
  passed: "M5 12.5l4.5 4.5L19 7",
};

export type IconName = keyof typeof outlines;

export function icon(name: IconName): SVGSVGElement {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: outlines[name] }));
}

const rewordings: (() => void)[] = [];

/** Does this now, and whenever the language changes. It is for parts that last as long as the page. */
export function inEachLanguage(action: () => void): void {
  rewordings.push(action);
  action();
}

export function reword(): void {
  for (const action of rewordings) action();
}

export function words(text: () => string): Text {
  const node = new Text();
  inEachLanguage(() => (node.data = text()));
  return node;
}

export function labelled<Type extends Element>(element: Type, text: () => string): Type {
  inEachLanguage(() => element.setAttribute("aria-label", text()));
  return element;
}

export function iconButton(name: IconName, text: () => string, action: () => void): HTMLButtonElement {
  const element = button({ class: "quiet square" }, action, icon(name));
  inEachLanguage(() => (element.ariaLabel = element.title = text()));
  return element;
}

export function field(label: string, control: HTMLElement, help = ""): HTMLElement {
  return html("label", { class: "field" }, html("span", {}, label), control, help && html("small", {}, help));
}

function closeButton(action: () => void): HTMLButtonElement {
  return button({ class: "quiet square", "aria-label": t("Close") }, action, icon("close"));
}

export function openDialog(title: string, ...children: Child[]): HTMLDialogElement {
  const close = closeButton(() => dialog.close());
  const dialog = html(
    "dialog",
    { "aria-label": title },
    html("div", { class: "dialog-title" }, html("h2", {}, title), close),
    ...children,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function buttonRow(...buttons: Child[]): HTMLElement {
  return html("div", { class: "buttons" }, ...buttons);
}

export const notices = html("div", { class: "notices", role: "alert" });

/** It stays until it is dismissed, or two newer ones come. */
export function showNotice(text: string): void {
  if ([...notices.children].some((notice) => notice.textContent === text)) return;
  const dismiss = closeButton(() => notice.remove());
  const notice = html("div", { class: "notice" }, html("p", {}, text), dismiss);
  notices.replaceChildren(...[...notices.children].slice(-1), notice);
}

export function download(name: string, contents: BlobPart): void {
  const url = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
