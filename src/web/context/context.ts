/** A context as the page sees it: calls wait their turn, and a worker that has been ended is replaced. */
import { t } from "../language";
import { Connection, Ended } from "./connection";
import { Journal } from "./journal";
import type { Disk } from "./messages";
import { Status } from "./protocol";
import type {
  Context,
  Exported,
  Files,
  Findings,
  Language,
  Limits,
  Line,
  Listener,
  Marking,
  Question,
  Reply,
} from "./protocol";

/** From GrundyFlag. */
const Flag = { json: 4, verdicts: 64, repl: 128, letteredMoves: 256, html: 512 } as const;

const FLAGS = Flag.json | Flag.repl | Flag.verdicts | Flag.letteredMoves | Flag.html;
/** The core first looks for a stop after a second's work. A worker that has not obeyed by this time is ended. */
const MILLISECONDS_TO_OBEY = 4000;

function lineOf({ crash }: Ended): Line {
  if (crash === null) return { error: t("interrupted"), kind: "interrupted" };
  return { error: t("grundy has had to restart ({cause})", { cause: crash }), kind: "limit" };
}

function statusOf({ crash }: Ended): number {
  return crash === null ? Status.interrupted : Status.limit;
}

class WorkerContext implements Context {
  private connection: Connection | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private isBusy = false;
  private stopTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly journal = new Journal();
  /** Each worker numbers its reports from 1, and an old number must not stand for a new report. */
  private exportsBefore = 0;
  private lastExport = 0;
  private prompt: string | null = null;
  /** Each change makes a new object, since the journal keeps the old ones. */
  private disk: Disk = {};
  private readonly saved: Disk = {};
  private limits: Limits = { seconds: 0, bytes: 0 };

  constructor(private language: Language) {
    void this.configure(() => undefined);
  }

  setFiles(files: Files): Promise<void> {
    const copy = { ...files };
    return this.inTurn((connection) => {
      this.disk = { ...this.saved, ...copy };
      connection.send({ kind: "files", disk: this.disk });
    }).catch(() => undefined);
  }

  setLimits(limits: Limits): Promise<void> {
    return this.configure(() => (this.limits = { ...limits }));
  }

  setLanguage(language: Language): Promise<void> {
    return this.configure(() => (this.language = language));
  }

  run(name: string, text: string | null, options: number, listener: Listener): Promise<Reply> {
    return this.perform("run", { name, text, options }, listener);
  }

  answer(line: string, listener: Listener): Promise<Reply> {
    return this.perform("answer", { line }, listener);
  }

  examine<Kind extends keyof Findings>(question: Kind, about: Question): Promise<Findings[Kind][]> {
    return this.ask("examine", { question, ...about }, []);
  }

  isUnfinished(text: string): Promise<boolean> {
    return this.ask("isUnfinished", { text }, false);
  }

  export(number: number, extension: string, listener: Listener): Promise<Exported> {
    return this.perform("export", () => ({ number: Math.max(0, number - this.exportsBefore), extension }), listener);
  }

  decode(bytes: Uint8Array): Promise<string | null> {
    return this.ask("decode", { bytes: Array.from(bytes) }, null);
  }

  async mark(exercise: string, submission: { id: string; name: string; text: string }): Promise<Marking> {
    const errors: Line[] = [];
    const reply: Reply & Partial<Marking> = await this.perform("mark", { exercise, ...submission }, (output) => {
      if (output.event === "line" && output.line.error !== undefined) errors.push(output.line);
    });
    return { marks: [], count: 0, earned: 0, worth: 0, ...reply, errors };
  }

  stop(): void {
    if (!this.isBusy || this.stopTimer !== undefined) return;
    this.connection?.send({ kind: "stop" });
    this.stopTimer = setTimeout(
      () => this.connection?.end(null),
      "Suspending" in WebAssembly ? MILLISECONDS_TO_OBEY : 0,
    );
  }

  /** A call that only looks. `otherwise` is its reply if the worker is ended first. */
  private ask<T>(name: string, request: object, otherwise: T): Promise<T> {
    return this.inTurn((connection) => connection.call(name, request) as Promise<T>).catch(() => otherwise);
  }

  /** A call that has output. If the worker is ended first, that is reported as its error. */
  private async perform(call: string, request: object | (() => object), listener: Listener): Promise<Reply> {
    try {
      return await this.inTurn(async (connection) => {
        await this.restore(connection, listener);
        if (this.stopTimer !== undefined) throw new Ended(null);
        return this.record(
          connection,
          call,
          typeof request === "function" ? (request as () => object)() : request,
          listener,
        );
      });
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      listener({ event: "line", line: lineOf(error) });
      if (this.connection?.ended && this.prompt !== null) {
        this.prompt = null;
        listener({ event: "note", text: t("The match could not be kept.") });
      }
      return { status: statusOf(error), prompt: this.prompt };
    }
  }

  /** Makes a call, and keeps what a later worker would need of it. */
  private async record(connection: Connection, call: string, request: object, listener: Listener): Promise<Reply> {
    const { name, text } = request as { name: string; text: string | null };
    const entry = { name, text, disk: this.disk, limits: this.limits, names: [], wasCutShort: true };
    const observe: Listener = (output) => {
      if (output.event === "file")
        this.disk = { ...this.disk, [output.path]: (this.saved[output.path] = output.bytes) };
      if (output.event === "line" && output.line.export) this.lastExport = output.line.export += this.exportsBefore;
      listener(output);
    };
    try {
      const reply = (await connection.call(call, request, observe, entry.names)) as Reply;
      entry.wasCutShort = reply.status !== Status.ok;
      if (call !== "mark") this.prompt = reply.prompt;
      return { ...reply, defines: entry.names.length > 0 };
    } finally {
      if (call === "run") this.journal.add(entry);
    }
  }

  /** Gives a new worker the definitions of the last one, unless a stop is asked for first. */
  private async restore(connection: Connection, listener: Listener): Promise<void> {
    if (this.journal.behind === 0) return;
    for (let left = this.journal.behind; left > 0 && this.stopTimer === undefined; left--)
      await this.journal.replayNext(connection, this.language, listener);
    await this.prepare(connection);
  }

  private async prepare(connection: Connection): Promise<void> {
    connection.send({ kind: "files", disk: this.disk });
    await connection.call("configure", { language: this.language, ...this.limits });
  }

  private configure(change: () => unknown): Promise<void> {
    return this.inTurn(async (connection) => {
      change();
      await connection.call("configure", { language: this.language, ...this.limits });
    }).catch(() => undefined);
  }

  private inTurn<T>(work: (connection: Connection) => T | Promise<T>): Promise<T> {
    const done = this.queue.then(async () => {
      this.isBusy = true;
      try {
        return await work(await this.connect());
      } finally {
        this.isBusy = false;
        clearTimeout(this.stopTimer);
        this.stopTimer = undefined;
      }
    });
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async connect(): Promise<Connection> {
    if (this.connection && !this.connection.ended) return this.connection;
    const connection = (this.connection = new Connection());
    this.journal.rewind();
    this.exportsBefore = this.lastExport;
    this.prompt = null;
    await connection.call("open", { flags: FLAGS });
    await this.prepare(connection);
    return connection;
  }
}

export function openContext(language: Language): Context {
  return new WorkerContext(language);
}
