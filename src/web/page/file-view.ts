/** The view of the open file: its toolbar, the editor and the score. */
import type { Context } from "../context/protocol";
import { button, html } from "../dom";
import { createEditor, type Editor } from "../editor/editor";
import { t } from "../language";
import { showFileSettings, showShare } from "./file-dialogs";
import { Score } from "./score";
import { store, storedText } from "./storage";
import { download, icon, iconButton, inEachLanguage, labelled, showNotice, words } from "./widgets";
import { isFileName, isProgram, nameOf, originOf, type Origin, type Workspace } from "./workspace";

export interface FileViewOptions {
  /** A context that runs nothing long, and one for marking. */
  idle: () => Context;
  marker: () => Context;
  onRun: (path: string) => void;
  onOpen: (path: string) => void;
}

const largestFile = 2 << 20;

export class FileView {
  private readonly chooser = labelled(html("select", { class: "chooser" }), () => t("File"));
  private readonly editor: Editor;
  private readonly score: Score;
  private listed = "";
  /** The paths and texts of the other files, as the editor last knew them. */
  private others: string[] = [];
  path = "";

  constructor(
    parent: HTMLElement,
    private readonly workspace: Workspace,
    private readonly options: FileViewOptions,
  ) {
    const frame = html("div", { class: "editor-frame" });
    this.editor = createEditor(frame, {
      context: options.idle,
      isProgram,
      onChange: (text) => workspace.update(this.path, { text }),
      onRun: () => options.onRun(this.path),
      onOpen: (path, line) => this.placeOpener(path, line, 1)?.(),
    });
    this.score = new Score(workspace, options.marker);
    this.chooser.addEventListener("change", () => this.open(this.chooser.value));
    parent.append(this.toolbar(), frame, this.score.element);
    this.open(storedText("open") ?? "");
    // A file that is renamed or deleted has a successor by the time that this runs.
    workspace.watch(() => queueMicrotask(() => this.catchUp()));
    inEachLanguage(() => {
      this.list();
      this.editor.refresh();
    });
  }

  private toolbar(): HTMLElement {
    const picker = html("input", { type: "file", multiple: true, hidden: true });
    picker.addEventListener("change", () => {
      void this.import([...(picker.files ?? [])]);
      picker.value = "";
    });
    const create = (): void => {
      this.open(this.workspace.add(t("untitled.game"), ""));
      this.editor.focus();
    };
    return html(
      "div",
      { class: "toolbar" },
      this.chooser,
      picker,
      iconButton(
        "settings",
        () => t("File settings"),
        () => showFileSettings(this.workspace, this.path, (path) => this.open(path)),
      ),
      iconButton("add", () => t("New file"), create),
      iconButton(
        "open",
        () => t("Open files"),
        () => picker.click(),
      ),
      iconButton(
        "download",
        () => t("Download the file"),
        () => this.download(),
      ),
      iconButton(
        "link",
        () => t("Share by a link"),
        () => void showShare(this.workspace, this.path),
      ),
      button(
        { class: "primary run" },
        () => this.options.onRun(this.path),
        icon("run"),
        words(() => t("Run")),
      ),
    );
  }

  /** An exercise that came with a link is not listed, since it may hold the answers. */
  private paths(): string[] {
    const paths = this.workspace.paths();
    const exercises = paths.map((path) => this.workspace.get(path)?.exercise);
    return paths.filter((path) => originOf(path) !== "link" || !exercises.includes(path));
  }

  private list(): void {
    const titles: Record<Origin, string> = { own: t("My files"), course: t("Worksheets"), link: t("From links") };
    const paths = this.paths();
    const listed = JSON.stringify([titles, paths]);
    if (listed !== this.listed) {
      const groups = Object.entries(titles).map(([origin, label]) => {
        const own = paths.filter((path) => originOf(path) === origin);
        return html("optgroup", { label }, ...own.map((path) => html("option", { value: path }, nameOf(path))));
      });
      this.chooser.replaceChildren(...groups.filter((group) => group.hasChildNodes()));
    }
    this.listed = listed;
    this.chooser.value = this.path;
  }

  /** Follows what was done to the files elsewhere, as in another tab. */
  private catchUp(): void {
    if (this.workspace.get(this.path)?.text !== this.editor.text()) {
      this.open(this.path);
      return;
    }
    this.list();
    const others = this.workspace
      .paths()
      .flatMap((path) => (path === this.path ? [] : [path, this.workspace.get(path)?.text ?? ""]));
    if (others.length === this.others.length && others.every((text, index) => text === this.others[index])) return;
    this.others = others;
    void this.options.idle().setFiles(this.workspace.texts());
    this.editor.refresh();
  }

  /** If there is no such file, it opens another. */
  open(wanted: string): void {
    const path = this.workspace.get(wanted) ? wanted : (this.paths()[0] ?? this.workspace.add(t("untitled.game"), ""));
    this.path = path;
    store("open", path);
    void this.options.idle().setFiles(this.workspace.texts());
    this.editor.open(path, this.workspace.get(path)?.text ?? "");
    // The editor has one kind of line end, and the file must match it for `catchUp`.
    if (this.workspace.get(path)?.text !== this.editor.text())
      this.workspace.update(path, { text: this.editor.text() });
    this.score.follow(path);
    this.options.onOpen(path);
    this.list();
  }

  placeOpener(path: string, line: number, column: number): (() => void) | null {
    if (!this.paths().includes(path)) return null;
    return () => {
      if (path !== this.path) this.open(path);
      this.editor.goTo(line, column);
    };
  }

  focus(): void {
    this.editor.focus();
  }

  download(): void {
    const { studentId } = this.score;
    download(studentId ? `${studentId}.game` : nameOf(this.path), this.editor.text());
  }

  async import(files: File[]): Promise<void> {
    for (const file of files) {
      const text =
        file.size > largestFile ? null : await this.options.idle().decode(new Uint8Array(await file.arrayBuffer()));
      if (text === null)
        showNotice(t("{name} is too large. This page opens files of up to 2 MB.", { name: file.name }));
      else this.open(this.workspace.add(isFileName(file.name) ? file.name : t("untitled.game"), text));
    }
  }
}
