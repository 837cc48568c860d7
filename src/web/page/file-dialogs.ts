/** The dialogs that name, delete and share a file. */
import { button, html, onSubmit } from "../dom";
import { t } from "../language";
import { linkTo } from "./link";
import { buttonRow, field, openDialog, showNotice } from "./widgets";
import { folderOf, isFileName, nameOf, originOf, type Workspace } from "./workspace";

/** A link's exercise is not listed, so it goes with the file that it marks. */
function remove(workspace: Workspace, path: string): void {
  const { exercise } = workspace.get(path) ?? {};
  workspace.set(path, undefined);
  if (exercise && originOf(exercise) === "link") workspace.set(exercise, undefined);
}

function confirmDeletion(workspace: Workspace, path: string): void {
  const confirm = (): void => {
    remove(workspace, path);
    dialog.close();
  };
  const dialog = openDialog(
    t("Delete {name}?", { name: nameOf(path) }),
    html("p", {}, t("This cannot be undone. A worksheet starts afresh when it is next opened.")),
    buttonRow(
      button({}, () => dialog.close(), t("Cancel")),
      button({ class: "danger" }, confirm, t("Delete")),
    ),
  );
}

function exerciseChooser(workspace: Workspace, path: string): HTMLSelectElement {
  const { exercise } = workspace.get(path) ?? {};
  const others = workspace.paths().filter((other) => other !== path && originOf(other) === "own");
  const options = others.map((other) => html("option", { value: other, selected: other === exercise }, other));
  return html("select", {}, html("option", { value: "" }, t("No exercise")), ...options);
}

export function showFileSettings(workspace: Workspace, path: string, open: (path: string) => void): void {
  const isOwn = originOf(path) === "own";
  const name = html("input", {
    value: nameOf(path),
    readonly: !isOwn,
    autofocus: true,
    autocapitalize: "off",
    spellcheck: "false",
  });
  const exercise = exerciseChooser(workspace, path);
  const deletion = (): void => {
    dialog.close();
    confirmDeletion(workspace, path);
  };
  const form = html(
    "form",
    {},
    field(t("Name"), name),
    isOwn &&
      field(
        t("Marked by"),
        exercise,
        t("To set an exercise, choose the file that holds its checks, and share this one."),
      ),
    buttonRow(button({ class: "danger" }, deletion, t("Delete")), html("button", { class: "primary" }, t("Done"))),
  );
  const wanted = (): string => folderOf(path) + name.value.trim();
  name.addEventListener("input", () => {
    const isTaken = wanted() !== path && workspace.get(wanted()) !== undefined;
    const fault = isTaken ? t("Another file has this name.") : "";
    name.setCustomValidity(
      isFileName(name.value.trim()) ? fault : t("Give a short name like rules.game, with no slash or quote."),
    );
  });
  onSubmit(form, () => {
    if (isOwn) workspace.update(path, { exercise: exercise.value || undefined });
    if (wanted() !== path) workspace.rename(path, wanted());
    dialog.close();
    open(wanted());
  });
  const dialog = openDialog(t("File settings"), form);
}

export async function showShare(workspace: Workspace, path: string): Promise<void> {
  const made = await linkTo(workspace, path);
  if (!made) {
    showNotice(t("This is too much for a link, which holds 1 MB and 50 files. Download and send them."));
    return;
  }
  const { url, names } = made;
  const link = html("textarea", { readonly: true, rows: 3 }, url);
  const status = html("span", { role: "status" });
  const copy = async (): Promise<void> => {
    link.select();
    await navigator.clipboard.writeText(url);
    status.textContent = t("Copied.");
  };
  const copyOrSay = (): void =>
    void copy().catch(() => (status.textContent = t("The link is selected: copy it from there.")));
  openDialog(
    t("Share {name}", { name: nameOf(path) }),
    field(
      t("Link"),
      link,
      t("It holds {names}. Whoever has the link can read all of that.", { names: names.join(", ") }),
    ),
    location.protocol === "file:" &&
      html(
        "p",
        { class: "caution" },
        t(
          "This page is a file on your computer. For others, put the part from # on after the address of their own copy.",
        ),
      ),
    buttonRow(status, button({ class: "primary", autofocus: true }, copyOrSay, t("Copy the link"))),
  );
}
