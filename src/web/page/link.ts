/** A link's fragment is `#program=` and then a Shared as JSON, compressed with zlib, in base64 for URLs. */
import type { Files } from "../context/protocol";
import { isFileName, nameOf, withNamedFiles, type Workspace } from "./workspace";

interface Shared {
  /** The texts by their names. */
  files: Files;
  /** The name of the one to show, and of the one that marks it. */
  open: string;
  exercise?: string;
}

const start = "#program=";
const mostBytes = 1 << 20;
const mostFiles = 50;

export function addressWithoutFragment(): string {
  return location.href.replace(/#.*/s, "");
}

/** Null if the files are more than a link may hold. */
export async function linkTo(workspace: Workspace, path: string): Promise<{ url: string; names: string[] } | null> {
  const texts = workspace.texts();
  const exercise = workspace.get(path)?.exercise;
  // A worksheet and its marking file have one name.
  const sharedName = (own: string): string =>
    own !== path && nameOf(own) === nameOf(path) ? `marking-${nameOf(own)}` : nameOf(own);
  const paths = withNamedFiles(exercise ? [path, exercise] : [path], texts);
  const shared: Shared = {
    files: Object.fromEntries(paths.map((own) => [sharedName(own), texts[own] ?? ""])),
    open: nameOf(path),
    exercise: exercise && sharedName(exercise),
  };
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > mostBytes || paths.length > mostFiles) return null;
  const packed = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return { url: addressWithoutFragment() + start + code, names: Object.keys(shared.files) };
}

/** Stops early if a short link would swell to a huge text. */
async function unpack(code: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > mostBytes) output.error(new RangeError("the link is too large"));
      else output.enqueue(chunk);
    },
  });
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded);
  return new Response(text).json();
}

function isShared(value: unknown): value is Shared {
  const { files, open, exercise } = Object(value) as Record<string, unknown>;
  const entries = Object.entries(Object(files) as Record<string, unknown>);
  const isCarried = (name: unknown): boolean => entries.some(([own]) => own === name);
  return (
    entries.length <= mostFiles &&
    entries.every(([name, text]) => isFileName(name) && typeof text === "string") &&
    isCarried(open) &&
    (exercise === undefined || (exercise !== open && isCarried(exercise)))
  );
}

/** FNV-1a. The browser's own digests are missing from a page served by plain HTTP. */
function digest(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const character of text) hash = BigInt.asUintN(64, (hash ^ BigInt(character.charCodeAt(0))) * 0x100000001b3n);
  return (hash >> 24n).toString(36);
}

export function isLink(fragment: string): boolean {
  return fragment.startsWith(start);
}

/**
 * Puts a link's files in their own folder, and returns the path of the one to show, or null if the link is damaged.
 * A file that is there already stays as it is, so the same link leads back to the work that was done on it.
 */
export async function openLink(workspace: Workspace, fragment: string): Promise<string | null> {
  const shared = await unpack(fragment.slice(start.length)).catch(() => null);
  if (!isShared(shared)) return null;
  const folder = `link-${digest(fragment)}/`;
  for (const [name, text] of Object.entries(shared.files)) {
    const exercise = name === shared.open && shared.exercise ? folder + shared.exercise : undefined;
    if (!workspace.get(folder + name)) workspace.set(folder + name, { text, exercise });
  }
  return folder + shared.open;
}
