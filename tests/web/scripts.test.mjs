/** The .game scripts under WebAssembly, judged as tests/run.py judges them; and what is peculiar to 32 bits. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { folder, openCore } from "./core.mjs";

const FLAGS = { "--no-library": 1, "--plain": 2 };
const paths = ["games", "tests/scripts"]
  .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => `${top}/${name}`))
  .filter((path) => statSync(path).isFile());
const files = Object.fromEntries(paths.map((path) => [path, readFileSync(path)]));

function settingsOf(words) {
  const settings = { flags: 0, files };
  while (words.length > 0) {
    const word = words.shift();
    if (word === "--memory-limit") settings.bytes = Number(/^(\d+)M$/.exec(words.shift())[1]) << 20;
    else settings.flags |= FLAGS[word] ?? assert.fail(`this runner does not know ${word}`);
  }
  return settings;
}

async function runScript(path, words) {
  const text = String(files[path]);
  const all = (pattern) => [...text.matchAll(pattern)].map((found) => found[1]);
  const run = await openCore(
    settingsOf([
      ...words,
      ...(all(/^# flags:(.*)/gm)
        .join("")
        .match(/\S+/g) ?? []),
    ]),
  );
  const { status, results, messages } = await run(null, path);
  assert.equal(status, 0, messages);
  assert.equal(
    results,
    all(/#> ?(.*)/g)
      .map((line) => `${line}\n`)
      .join(""),
  );
  const checks = all(/^(check)\b/gm).length;
  assert.ok(checks > 0 || results !== "", "it asserts nothing");
  if (checks > 0) assert.match(messages, new RegExp(`: ${checks} checks? passed, 0 failed\n$`));
}

for (const path of paths.filter((path) => /^(tests\/.*|games\/[^/]*)\.game$/.test(path))) {
  test(path, () => runScript(path, path.startsWith("games/") ? ["--no-library"] : []));
  if (files[path].includes("\n# also with --plain\n")) test(`${path} --plain`, () => runScript(path, ["--plain"]));
}

test("a size beyond 32 bits is not taken for its remainder", async () => {
  const run = await openCore();
  for (const text of ["tally([2**32])", "losing_sums(0..2**32, 2)", "form(0..2**32, [])"]) {
    const { status, messages } = await run(text);
    assert.equal(status, 3, text);
    assert.match(messages, /a collection would grow past/);
  }
  assert.equal((await run("tree(nim(2), 2**32 + 1)")).results, (await run("tree(nim(2), 100)")).results);
});

test("messages in French spell their 64-bit numbers", async () => {
  const run = await openCore({ language: "fr" });
  assert.match((await run("grid(2**40, 3)")).messages, /un plateau 1099511627776x3 /);
});

test("errors unwind in Safari's engine", () => {
  const texts = ["1 / 0", "value kayles(70)", "2 ** 64", "value cram(4, 5)"];
  const output = execFileSync("jsc", ["tests/web/safari_shell.js", "--", folder, ...texts], { encoding: "utf8" });
  assert.match(output, /error: division by zero\n[^]*\n6\n.*limit: [^]*\n2\n$/);
});
