/** Contexts in their workers: stopping, limits, crashes and floods, with and without suspending WebAssembly. */
import assert from "node:assert/strict";
import { dirname } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { browser, closeBrowser, pagePath, serve } from "./page.mjs";

const path = `${dirname(pagePath)}/contexts.html`;
const urls = { disk: pathToFileURL(path).href, localhost: await serve(path) };
after(closeBrowser);

const ENDLESS = "count(n for n in 0..10**15 if n < 0)";

/** Makes the page and its workers like those of a browser that cannot suspend WebAssembly. */
function hideSuspending() {
  const hide = "delete WebAssembly.Suspending; delete WebAssembly.promising;";
  delete WebAssembly.Suspending;
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super([hide, ...parts], options);
    }
  };
}

/** `body` gets a function that runs a text in one context, and may stop it at its first event of some kind. */
function contextTest(name, { from = "disk", suspends = true }, body) {
  test(`${name} (from ${from}, ${suspends ? "suspending" : "not suspending"})`, async () => {
    const page = await (await browser()).newPage();
    if (!suspends) await page.addInitScript(hideSuspending);
    await page.goto(urls[from]);
    await page.evaluate(() => (window.context = window.openContext("en")));
    const call = (method, args, stopAt) =>
      page
        .evaluate(
          async ([method, args, stopAt]) => {
            const outputs = [];
            const reply = await window.context[method](...args, (output) => {
              outputs.push(
                output.event === "file" ? { ...output, bytes: new TextDecoder().decode(output.bytes) } : output,
              );
              if (output.event === stopAt) window.context.stop();
            });
            const lines = outputs.flatMap(({ line }) => line ?? []);
            // Playwright cannot pass a deep object.
            return JSON.stringify({
              ...reply,
              lines,
              results: lines.flatMap(({ result }) => result ?? []),
              error: lines.find(({ error }) => error)?.error,
              notes: outputs.filter(({ event }) => event === "note").map(({ text }) => text),
              files: outputs.filter(({ event }) => event === "file"),
            });
          },
          [method, args, stopAt],
        )
        .then(JSON.parse);
    try {
      await body((text, stopAt) => call("run", ["test", text, 0], stopAt), call, page);
    } finally {
      await page.close();
    }
  });
}

contextTest("files, marks, languages and large integers pass through", {}, async (run, call) => {
  await call("setFiles", [
    { "a/main.game": 'use "more.game"; z + 1', "a/more.game": "z = 4", "ex.game": "check student.a == 1" },
  ]);
  assert.deepEqual((await call("run", ["a/main.game", null, 0])).results, [5]);
  assert.deepEqual((await run('2**62 + 1; 2**53 - 1; "12345678901234567890 😀"')).results, [
    "4611686018427387905",
    2 ** 53 - 1,
    "12345678901234567890 😀",
  ]);
  const { files } = await run('save(table(nim(n) for n in 0..1), "t.csv")');
  assert.deepEqual(files, [{ event: "file", path: "t.csv", bytes: "n,value,outcome\n0,0,P\n1,1,N\n" }]);
  const marks = async (text) => (await call("mark", ["ex.game", { id: "s", name: "s", text }])).marks;
  assert.deepEqual([(await marks("a = 1"))[0].status, (await marks("a = 2"))[0].status], [0, 1]);
  assert.deepEqual((await call("run", ["test", "1 / 0; w = 7", 4])).lines, []);
  await call("setFiles", [{}]);
  assert.match((await run('load "a/more.game"')).error, /cannot read/);
  await call("setLanguage", ["fr"]);
  assert.equal((await run("w / 0")).error, "division par zéro");
});

for (const from of ["disk", "localhost"]) {
  contextTest("a stop keeps the definitions, the finished terms and the match", { from }, async (run, call) => {
    await run('play(nim(1, 2), "me")');
    const stopped = await run(`a = 1; table(if n < 3 then n else ${ENDLESS} for n in 0..9); b = 2`, "progress");
    assert.deepEqual([stopped.status, stopped.prompt], [130, "your move"]);
    assert.equal(stopped.results[0].finished, 3);
    assert.deepEqual((await run("a")).results, [1]);
    assert.equal((await call("answer", ["nim(1, 1)"])).status, 0);
  });

  contextTest("a stop that ends the worker keeps the definitions", { from, suspends: false }, async (run, call) => {
    await call("setFiles", [{ "f.game": "def f(n) = n + 10; c = f(1)" }]);
    await run('x = 1; load "f.game"; save(table(kayles), "k.csv"); 1 / 0; never = 1');
    await run("x = x + 1");
    await call("setFiles", [{ "f.game": "c = 0" }]);
    await run('play(nim(1, 2), "me")');
    const stopped = await run(`game g { pile n; move take 1, 2 }; a = 5; x = ${ENDLESS}; b = 2`, "progress");
    assert.deepEqual([stopped.status, stopped.prompt, stopped.notes], [130, null, ["The match could not be kept."]]);
    assert.equal((await run(`${ENDLESS}; a = 6`, "progress")).status, 130);
    const after = await run('x; c; f(2); value g(a); read("f.game"); len(read("k.csv")) > 0');
    assert.deepEqual([after.results, after.notes, after.files], [[2, 11, 12, 2, "c = 0", true], [], []]);
    for (const name of ["never", "b"]) assert.match((await run(name)).error, /unknown name/);
  });
}

contextTest("after a crash the definitions come back, and any that do not are named", {}, async (run, call, page) => {
  await call("setFiles", [{ "f.game": "lost = 1" }]);
  const old = (await run('kept = 3; for n in 1..1 { load "f.game" }; table(kayles)')).lines.at(-1);
  // The core has no such call, which fails as a trap does.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      post.call(this, message.request?.text === "crash" ? { ...message, name: "crash" } : message);
    };
  });
  const crashed = await run("crash");
  assert.equal(crashed.status, 3);
  assert.match(crashed.error, /had to restart/);
  const after = await run("kept");
  assert.deepEqual(after.results, [3]);
  assert.match(after.notes.join(), /define them again: lost$/);
  const fresh = (await run("table(nim(n) for n in 7..7)")).lines[0];
  assert.match((await call("export", [old.export, ".csv"])).error, /no longer kept/);
  assert.match((await call("export", [fresh.export, ".csv"])).contents, /^7,7,N$/m);
});

contextTest("endless output is cut off, and can be stopped", {}, async (run) => {
  const { status, results, notes, error } = await run("for n in 1..10**15 { n }", "note");
  assert.deepEqual([status, error, results.length, results.at(-1)], [130, "interrupted", 2000, 2000]);
  assert.match(notes.join(), /too much output/);
  const tables = await run("for k in 1..60 { table a + b for a in 0..60, b in 0..60 }");
  assert.ok(tables.lines.length > 1 && tables.lines.length < 20);
});

contextTest("time and memory run out with grundy's own messages", {}, async (run, call) => {
  await run("a = 1");
  await call("setLimits", [{ seconds: 0.2, bytes: 32 << 20 }]);
  assert.match((await run(ENDLESS)).error, /time limit of 0.2 s/);
  await call("setFiles", [{ "ex.game": "check student.a == 1" }]);
  assert.equal((await call("mark", ["ex.game", { id: "s", name: "s", text: `a = ${ENDLESS}` }])).marks[0].status, 3);
  const greedy = "big = [grid(4000, 4000) for n in 1..40]";
  await call("setLimits", [{ seconds: 0, bytes: 32 << 20 }]);
  assert.match((await run(greedy)).error, /out of memory.* 32 MiB/);
  await call("setLimits", [{ seconds: 0, bytes: 0 }]);
  assert.match((await run(greedy)).error, /out of memory.* 1024 MiB/);
  assert.deepEqual((await run("a")).results, [1]);
});

for (const suspends of [true, false]) {
  contextTest("the stack holds all that the limits allow", { suspends }, async (run) => {
    await run(`def nest(n) = if n == 0 then [] else [nest(n - 1)]
      def wrap(n) = if n == 0 then nim(1) else with_pass(wrap(n - 1))
      def chain(n) = if n == 0 then form([0], [1]) else form([chain(n - 1), 0], [-n])
      def down(n) = 1 + down(n + 1)`);
    const deep = (n) => [
      `${"(".repeat(n)}1${")".repeat(n)}`,
      `${"[".repeat(n)}1${"]".repeat(n)}`,
      `${"abs(".repeat(n)}1${")".repeat(n)}`,
      `1${" - 1".repeat(n)}`,
      `game g { pile n; move ${"if n > 0 { ".repeat(n)}take 1${"}".repeat(n)} }; value g(5)`,
      `game g { pile n; move { require n${" + n".repeat(n)} > 3; take 1 } }; value g(5)`,
      `game g { token t; move { require t.x${" + t.y".repeat(n)} > 3; t += (-1, 0) } }; value g((5, 5))`,
      `dot("graph ${"{".repeat(n)}${"}".repeat(n)}")`,
      `nest(${n})`,
      `str(wrap(${n}))`,
      `value cram(1, ${n}); outcome node_kayles(path(${n}))`,
      `chain(${n}) - chain(${n - 1}) > 0`,
    ];
    for (const text of [...deep(240), ...deep(490), ...deep(600), "down(0)"]) {
      const { error } = await run(text);
      assert.match(error ?? "nested", /nested/, text.slice(0, 60));
    }
  });
}
