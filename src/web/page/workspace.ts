/** The user's files. A worksheet keeps its path below course/, and each link's files have a folder of their own. */
import course from "embedded:course";
import type { Files } from "../context/protocol";
import { store, stored, storedKeys, whenAnotherTabStores } from "./storage";

export interface UserFile {
  text: string;
  /** The path of the exercise that marks it. */
  exercise?: string;
  /** The points earned and the most that could be, when it was last marked. */
  score?: [number, number];
}

export type Origin = "own" | "course" | "link";

export function originOf(path: string): Origin {
  if (!path.includes("/")) return "own";
  return path.startsWith("course/") ? "course" : "link";
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function comparePaths(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true });
}

/** Any other file holds data. */
export function isProgram(path: string): boolean {
  return /^[^.]*$|\.game$/i.test(nameOf(path));
}

export function isFileName(name: string): boolean {
  return /^[^./\\"\p{C}][^/\\"\p{C}]{0,79}$/u.test(name) && name !== "course" && !/^link-\w+$/.test(name);
}

/** These paths, the files that they name in quotes, and so on: all that a program is likely to `use` or `read`. */
export function withNamedFiles(paths: string[], texts: Files): string[] {
  const found = new Set(paths);
  for (const path of found) {
    for (const [, name = ""] of (texts[path] ?? "").matchAll(/"(?:\.\/)*([^"\n/]+)"/g)) {
      if (Object.hasOwn(texts, folderOf(path) + name)) found.add(folderOf(path) + name);
    }
  }
  return [...found];
}

const prefix = "file.";

export class Workspace {
  private readonly files = new Map<string, UserFile>();
  private readonly watchers: (() => void)[] = [];

  constructor() {
    storedKeys().forEach((key) => this.read(key));
    whenAnotherTabStores((key) => {
      if (this.read(key)) this.changed();
    });
  }

  private read(key: string): boolean {
    if (!key.startsWith(prefix)) return false;
    const file = stored(key) as Partial<UserFile> | undefined;
    if (typeof file?.text === "string") this.files.set(key.slice(prefix.length), { ...file, text: file.text });
    else this.files.delete(key.slice(prefix.length));
    return true;
  }

  private changed(): void {
    for (const watcher of this.watchers) watcher();
  }

  watch(watcher: () => void): void {
    this.watchers.push(watcher);
  }

  paths(): string[] {
    return [...this.files.keys()].sort(comparePaths);
  }

  get(path: string): UserFile | undefined {
    return this.files.get(path);
  }

  /** `undefined` deletes the file. */
  set(path: string, file: UserFile | undefined): void {
    if (file) this.files.set(path, file);
    else this.files.delete(path);
    store(prefix + path, file);
    this.changed();
  }

  update(path: string, change: Partial<UserFile>): void {
    const file = this.get(path);
    if (file) this.set(path, { ...file, ...change });
  }

  /** Returns the path, which has a number in it if the name is another text's. */
  add(name: string, text: string): string {
    let path = name;
    for (let number = 2; this.files.has(path) && this.get(path)?.text !== text; number++) {
      path = name.replace(/(\.[^.]*)?$/, `-${number}$1`);
    }
    if (!this.files.has(path)) this.set(path, { text });
    return path;
  }

  /** Storage may have no room for both names, or even for the longer one. */
  rename(from: string, to: string): void {
    const file = this.get(from);
    if (!file) return;
    store(prefix + from, undefined);
    if (!store(prefix + to, file)) store(prefix + from, file);
    this.files.delete(from);
    this.files.set(to, file);
    for (const path of this.paths()) if (this.get(path)?.exercise === from) this.update(path, { exercise: to });
    this.changed();
  }

  /** All that a program may read. */
  texts(): Files {
    return { ...course, ...Object.fromEntries([...this.files].map(([path, { text }]) => [path, text])) };
  }
}
