/** The texts that the page carries, apart from the manual. */
import { readdirSync, readFileSync } from "node:fs";
import { po } from "gettext-parser";

export function catalogues(): Record<string, Record<string, string>> {
  const read = (name: string): Record<string, string> => {
    const entries = Object.values(po.parse(readFileSync(`src/locale/${name}`)).translations[""] ?? {});
    const own = entries.filter(
      ({ comments }) => comments?.reference?.includes("src/web/") && !comments.flag?.includes("fuzzy"),
    );
    return Object.fromEntries(own.flatMap(({ msgid, msgstr: [text] }) => (text ? [[msgid, text]] : [])));
  };
  const names = readdirSync("src/locale").filter((name) => name.endsWith(".po"));
  return Object.fromEntries(names.map((name) => [name.replace(".po", ""), read(name)]));
}

/**
 * The advice on commands for a terminal is left out, since the page marks a worksheet as the student types. A sentence
 * that was broken to fit is made one line, for the editor to wrap at its own width.
 */
function forThePage(text: string): string {
  return text.replace(/^#\n(#.+\n)*?#.*`grundy -.*\n(#.+\n)*/m, "").replace(/(?<=^# .{90,}[^.:?\n])\n# +/gm, " ");
}

export function course(): Record<string, string> {
  const paths = readdirSync("games/course", { recursive: true, encoding: "utf8" }).sort();
  return Object.fromEntries(
    paths
      .filter((path) => path.endsWith(".game") && !path.includes("solutions/"))
      .map((path) => [`course/${path}`, forThePage(readFileSync(`games/course/${path}`, "utf8"))]),
  );
}

/** The licences of the packages whose files are among the inputs. */
export function licences(inputs: string[]): string {
  const packages = inputs.flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const files = [...new Set(packages)].map((root): [string, string] => [
    root.replace(/.*node_modules\//, ""),
    `${root}/LICENSE`,
  ]);
  const owners = new Map<string, string[]>();
  for (const [name, file] of files) {
    const text = readFileSync(file, "utf8").trim();
    owners.set(text, [...(owners.get(text) ?? []), name]);
  }
  return [...owners].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}`).join("\n\n");
}
