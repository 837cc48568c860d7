/** The playground: it makes the views, and says what each does for the others. */
import "./theme.css";
import "./page/controls.css";
import "./page/layout.css";
import "./page/reading.css";
import { openContext } from "./context/context";
import { Status, type Context, type Language, type Line, type Reply } from "./context/protocol";
import { button, html } from "./dom";
import { t } from "./language";
import { Console } from "./page/console";
import { earlierVisits, forgetVisit, type Visit } from "./page/definitions";
import { exampleText } from "./page/example";
import { FileView } from "./page/file-view";
import { createHeader } from "./page/header";
import { createLibrary } from "./page/library";
import { addressWithoutFragment, isLink, openLink } from "./page/link";
import { createManual } from "./page/manual";
import { applyPreferences, pageLanguage } from "./page/preferences";
import { Reminders } from "./page/reminders";
import { renderLine, type ResultActions } from "./page/result";
import { Runner } from "./page/runner";
import { store, storedText, whenStorageFails } from "./page/storage";
import { Views, type ViewName } from "./page/views";
import { download, inEachLanguage, notices, showNotice } from "./page/widgets";
import { createWorksheets } from "./page/worksheets";
import { nameOf, originOf, Workspace } from "./page/workspace";
import { createPlayView } from "./play/play";

whenStorageFails(() =>
  showNotice(t("This browser is not keeping your work. Download your files before you leave the page.")),
);
applyPreferences();

const contexts: Context[] = [];

/** Each context is a worker, which is started when it is first needed. */
function lazyContext(): () => Context {
  let context: Context | undefined;
  return () => {
    if (!context) contexts.push((context = openContext(pageLanguage())));
    return context;
  };
}

const running = lazyContext();
const idle = lazyContext();
running();

const workspace = new Workspace();
const isFirstVisit = workspace.paths().length === 0;
if (isFirstVisit) workspace.add(t("example.game"), exampleText());

const titles: [ViewName, () => string][][] = [
  [
    ["editor", () => t("Editor")],
    ["library", () => t("Library")],
    ["tutorial", () => t("Tutorial")],
    ["worksheets", () => t("Worksheets")],
  ],
  [
    ["console", () => t("Console")],
    ["play", () => t("Play")],
  ],
];
const views = new Views(titles);
const runner = new Runner(running(), workspace);
document.body.append(createHeader(changeLanguage), notices, runner.limitsBar, runner.progressBar, views.element);

const reminders = new Reminders(workspace);
const files = new FileView(views.panel("editor"), workspace, {
  idle,
  marker: lazyContext(),
  onRun,
  onOpen: (path) => reminders.follow(path),
});

const actions: ResultActions = {
  save: (line, extension) => void saveReport(line, extension),
  placeOpener(path, line, column) {
    const open = files.placeOpener(path, line, column);
    if (!open) return null;
    return () => {
      views.show("editor");
      open();
    };
  },
};

const repl = new Console(views.panel("console"), {
  running,
  idle,
  render(line) {
    if (line.play) match.suggest(line.play);
    return renderLine(line, { ...actions, play });
  },
  onSubmit: ask,
  reminder: reminders.create(onRun),
  onReply(ofMatch, reply) {
    if (ofMatch.length > 0) {
      views.show("play");
      match.adopt(ofMatch, reply);
    } else if (reply.prompt === null) match.closed();
    else if (reply.defines) match.redefined();
  },
});

const match = createPlayView(views.panel("play"), {
  run: (text, listener) => runner.run(text, listener),
  answer: (line, listener) => runner.answer(line, listener),
  async hasMistake(text) {
    const mistakes = await running().examine("diagnose", { name: "<repl>", text });
    return mistakes.some(({ isWarning }) => !isWarning);
  },
  render: (line) => renderLine(line, actions),
  onStart: (position) => store("position", position),
  reminder: reminders.create((path) => {
    void runFile(path).then(({ status }) => status === Status.ok || views.show("console"));
  }),
});
inEachLanguage(() => match.refresh());

views.whenFirstShown("library", () => createLibrary(views.panel("library"), { idle, play, ask, edit }));
views.whenFirstShown("tutorial", () => createManual(views.panel("tutorial"), { idle, ask, edit }));
views.whenFirstShown("worksheets", () => createWorksheets(views.panel("worksheets"), workspace, showFile));

async function changeLanguage(language: Language): Promise<void> {
  await Promise.all(contexts.map((context) => context.setLanguage(language)));
}

function ask(statement: string): void {
  views.show("console");
  repl.remember(statement);
  void repl.record([repl.echo(statement)], (listener) => runner.runTyped(statement, listener));
}

async function runFile(path: string): Promise<Reply> {
  const text = workspace.get(path)?.text;
  const reply = await repl.record([html("code", {}, nameOf(path))], (listener) => runner.runFile(path, listener));
  if (reply.status !== Status.error || reply.defines) reminders.noteRun(path, text);
  return reply;
}

function onRun(path: string): void {
  views.show("console");
  void runFile(path);
}

function play(position: string): void {
  views.show("play");
  match.start(position);
}

function showFile(path: string): void {
  views.show("editor");
  files.open(path);
}

function edit(name: string, text: string): void {
  showFile(workspace.add(name, text));
}

async function saveReport(line: Line, extension: string): Promise<void> {
  const { report = "result" } = Object(line.result) as { report?: string };
  const { status, contents = "" } = await runner.export(line.export ?? 0, extension, (output) => {
    if (output.event === "line") showNotice(`${output.line.error ?? ""}. ${output.line.hint ?? ""}`);
  });
  if (status === Status.ok) download(report + extension, contents);
}

/** Returns whether there was a link to follow. The fragment goes, so that a reload returns to the user's own work. */
async function followLink(): Promise<boolean> {
  const fragment = location.hash;
  if (!isLink(fragment)) return false;
  history.replaceState(null, "", addressWithoutFragment());
  const path = await openLink(workspace, fragment);
  if (path) showFile(path);
  else showNotice(t("This link is damaged, perhaps cut short. Ask for it again, and copy all of it."));
  return path !== null;
}

function onKey(event: KeyboardEvent): void {
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  // With Option, a Mac types a sign such as # or {, which must be left alone.
  const digit = event.altKey && !event.ctrlKey && /^[1-6]$/.test(event.key) ? Number(event.key) : 0;
  const [view] = titles.flat()[digit - 1] ?? [];
  if (view) {
    views.show(view);
    if (view === "editor") files.focus();
    else if (view === "console") repl.focus();
    else views.focusTab(view);
  } else if (isCommand && event.key === "s") files.download();
  else if (isCommand && event.key === ".") runner.stop();
  else return;
  event.preventDefault();
}

async function restore(visit: Visit): Promise<void> {
  const heading = html(
    "details",
    {},
    html("summary", {}, t("Your definitions from the last visit")),
    html("pre", {}, visit.text),
    button({ class: "small" }, () => forgetVisit(visit), t("Forget them")),
  );
  await repl.record([heading], (listener) => runner.restore(visit, listener));
}

async function start(): Promise<void> {
  const hasLink = await followLink();
  const visits = earlierVisits();
  for (const visit of visits) await restore(visit);
  const { text, exercise } = workspace.get(files.path) ?? {};
  const isExample = originOf(files.path) === "own" && text === exampleText();
  // A file's names must not replace those that the user has typed, unless the user runs it.
  if (visits.length === 0 && (hasLink ? !exercise : isExample)) await runFile(files.path);
  const position = storedText("position");
  if (position && !hasLink) match.suggest(position);
  document.body.dataset.ready = "";
}

addEventListener("keydown", onKey);
addEventListener("hashchange", () => void followLink());
void start();
