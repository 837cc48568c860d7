/** What the page may ask of a context, and what comes back. docs/embedding.md describes the lines. */

export type Language = "en" | "fr";

/** The values of GrundyStatus. */
export const Status = { ok: 0, checkFailed: 1, error: 2, limit: 3, interrupted: 130 } as const;

/** From GrundyRunOption. */
export const RunOption = { summary: 1, pastErrors: 2, definitions: 4 } as const;

/** One line of `--json`: a result, a check or an error. An integer beyond 2^53 comes as a string of its digits. */
export interface Line {
  result?: unknown;
  document?: unknown[];
  html?: string;
  play?: string;
  export?: number;
  formats?: string[];
  check?: "passed" | "failed" | "error";
  error?: string;
  kind?: "error" | "limit" | "interrupted";
  hint?: string;
  file?: string;
  line?: number;
  column?: number;
}

export type Output =
  | { event: "line"; line: Line }
  | { event: "note" | "progress"; text: string }
  /** A file that the program has saved. */
  | { event: "file"; path: string; bytes: Uint8Array<ArrayBuffer> };

export type Listener = (output: Output) => void;

export interface Reply {
  status: number;
  /** What the open match is waiting for, or null if none is open. */
  prompt: string | null;
  /** Whether a run has defined anything. */
  defines?: boolean;
}

export interface Exported extends Reply {
  contents?: string;
}

/** Texts by path. A program reads them with `use` and `load`. */
export type Files = Record<string, string>;

/** Seconds for each statement, and bytes for the context. 0 is the default. */
export interface Limits {
  seconds: number;
  bytes: number;
}

/** From GrundyMark. */
export interface Mark {
  label: string | null;
  status: number;
  worth: number;
  hint: string;
  details: string;
}

export interface Marking {
  status: number;
  /** The first of the `count` marks. The points are those of them all. */
  marks: Mark[];
  count: number;
  earned: number;
  worth: number;
  /** The mistakes of the exercise itself. */
  errors: Line[];
}

/** A text, with a place in it if the question needs one. Places count from 0, in UTF-16 units. */
export interface Question {
  name: string;
  text: string;
  line?: number;
  column?: number;
}

export type Range = [line: number, column: number, endLine: number, endColumn: number];

export interface Spot {
  path: string;
  range: Range;
}

/** From GrundyWord. A definition is in one of the files, or else the word may have its `source`. */
export interface Word {
  kind: string;
  range: Range;
  name: string;
  usage: string;
  help: string;
  definition?: Spot;
  source?: string;
}

/** From GrundyDiagnostic. `used` is its place in another file. */
export interface Mistake {
  isWarning: boolean;
  cause: string;
  cure: string;
  range: Range;
  used?: Spot;
}

/** What each of grundy.h's functions for editors finds. */
export interface Findings {
  diagnose: Mistake;
  highlight: Pick<Word, "kind" | "range">;
  lookUp: Word;
  suggest: Word;
}

/** A context of grundy.h in a worker of its own. Calls are answered in the order that they are made. */
export interface Context {
  /** Replaces the files that programs can read. */
  setFiles(files: Files): Promise<void>;
  setLimits(limits: Limits): Promise<void>;
  /** What the context has already worked out may keep its words. */
  setLanguage(language: Language): Promise<void>;
  /** A null text runs the file of that name. `options` is a union of RunOption. */
  run(name: string, text: string | null, options: number, listener: Listener): Promise<Reply>;
  answer(line: string, listener: Listener): Promise<Reply>;
  isUnfinished(text: string): Promise<boolean>;
  examine<Kind extends keyof Findings>(question: Kind, about: Question): Promise<Findings[Kind][]>;
  /** A report in one of its line's formats. */
  export(number: number, extension: string, listener: Listener): Promise<Exported>;
  /** The text of a file, as the command would read it; or null if that could not be done. */
  decode(bytes: Uint8Array): Promise<string | null>;
  /** Marks a text against the exercise in one of the files, and leaves the context's own definitions alone. */
  mark(exercise: string, submission: { id: string; name: string; text: string }): Promise<Marking>;
  /** Ends the call in progress, whose status is then `interrupted`. The definitions stay. Remembered values and an open
   * match do too, unless the worker has to be replaced, as in a browser that cannot suspend WebAssembly. */
  stop(): void;
}
