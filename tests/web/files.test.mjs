/** Keeping, opening, saving and sharing work. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import {
  answered,
  answerTo,
  ask,
  fileUrl,
  pageTest,
  ready,
  runProgram,
  showView,
  submit,
  visit,
  write,
} from "./page.mjs";

const fragment = (shared) => `#program=${deflateSync(JSON.stringify(shared)).toString("base64url")}`;
const program = (page) => page.locator(".code-file .cm-content").innerText();

async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

async function follow(page, url) {
  await page.goto("about:blank");
  await visit(page, url);
}

pageTest("files, history and typed definitions survive a reload", {}, async (page) => {
  await runProgram(page, "def twice(p) = p + p");
  await ask(page, "game mine { pile n; move take 2, 3 }");
  await ask(page, "start = twice(mine(4)) + mine(2)");
  await ask(page, "6 * 7");
  await page.reload();
  await ready(page);
  assert.equal(await program(page), "def twice(p) = p + p");
  await page.locator(".code-prompt .cm-content").press("ArrowUp");
  assert.equal(await page.locator(".code-prompt .cm-content").innerText(), "6 * 7");
  assert.equal(await answerTo(page, "value start"), "1");
});

pageTest("files open in any encoding, and files and reports download", {}, async (page) => {
  const picker = page.locator("input[type=file]");
  const wide = Buffer.from('\ufefflet word = "été"\r\n', "utf16le");
  await picker.setInputFiles({ name: "example.game", mimeType: "text/plain", buffer: wide });
  await page.locator(".code-file", { hasText: "été" }).waitFor();
  const saved = await downloaded(page, page.getByRole("button", { name: "Download the file" }));
  assert.deepEqual(saved, ["example-2.game", 'let word = "été"\n']);
  assert.equal(await answerTo(page, 'use "example-2.game"; word'), "été");

  const table = await ask(page, "table kayles(n) for n in 3..4");
  const csv = await downloaded(page, table.getByRole("button", { name: "Download as .csv" }));
  assert.deepEqual(csv, ["table.csv", "n,value,outcome\n3,3,N\n4,1,N\n"]);
  for (const question of ["table two_pawns", "table outcome(nim(n)) for n in 0..3"])
    assert.doesNotMatch(await (await ask(page, question)).locator(".formats").first().textContent(), /txt/);
  assert.match(await table.locator(".formats").textContent(), /txt/);
  const saving = await ask(page, 'save([3, 1], "b.txt")');
  assert.deepEqual(await downloaded(page, saving.getByRole("button", { name: "Download b.txt" })), [
    "b.txt",
    "0 3\n1 1\n",
  ]);
});

pageTest("a teacher's exercise travels in a link, and leads back to the student's work", {}, async (page) => {
  await write(page, '## Add without carrying.\ncheck student.v == 7 xor len(student_id) as "Q1" worth 2');
  await page.getByRole("button", { name: "New file" }).click();
  await write(page, "let v = 1");
  await page.getByRole("button", { name: "File settings" }).click();
  await page.getByLabel("Name", { exact: true }).fill("sheet.game");
  await page.getByLabel("Marked by").selectOption("example.game");
  await page.getByRole("button", { name: "Done" }).click();
  await page.getByRole("button", { name: "Share by a link" }).click();
  const link = await page.locator("dialog textarea").inputValue();

  await follow(page, link);
  await page.locator(".score summary").getByText("Enter your name").waitFor();
  await page.getByLabel("Your name").fill("ada");
  await page.locator(".score li", { hasText: "Add without carrying." }).waitFor();
  await write(page, "let v = 4");
  await page.locator(".score summary").getByText("2 of 2").waitFor();
  const handedIn = await downloaded(page, page.getByRole("button", { name: "Download the file" }));
  assert.deepEqual(handedIn, ["ada.game", "let v = 4"]);
  await follow(page, link);
  assert.equal(await program(page), "let v = 4");
  await page.getByLabel("File", { exact: true }).selectOption("sheet.game");
  assert.equal(await program(page), "let v = 1");
});

pageTest("a link's text stays text, it runs under limits, and it replaces nothing", {}, async (page) => {
  await write(page, "# mine");
  const markup = "<img src=x onerror=alert(1)></pre></svg><b>";
  const text = `use "b.game"\nword\nfigure(nim(1), word)\ntable word for n in [1]\nmany = [[k, k] for k in 1..10**7]`;
  await follow(
    page,
    fileUrl + fragment({ files: { "example.game": text, "b.game": `let word = "${markup}"` }, open: "example.game" }),
  );
  const entry = await answered(page);
  assert.equal(await entry.locator(".report").first().textContent(), markup);
  assert.equal(await entry.locator("img, b").count(), 0);
  assert.match(await entry.locator(".result.limit").textContent(), /256/);
  assert.ok(await page.getByRole("button", { name: "Lift the limits" }).isVisible());
  await page.getByLabel("File", { exact: true }).selectOption("example.game");
  assert.equal(await program(page), "# mine");

  for (const damaged of [
    fragment({ files: { "../a.game": "" }, open: "../a.game" }),
    fragment(null),
    "#program=eJyrVk",
  ]) {
    await page.evaluate((hash) => (location.hash = hash), damaged);
    await page.locator(".notices .notice", { hasText: "damaged" }).getByRole("button").click();
  }
});

pageTest("long work shows its progress and stops, and the definitions stay", {}, async (page) => {
  await ask(page, "let kept = 41");
  await submit(page, "game slow { pile n; move take 1 }; value cram(8, 9)");
  await page.locator(".working", { hasText: "positions" }).waitFor();
  await showView(page, "library");
  await page.locator(".library summary").first().waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  assert.equal(await (await answered(page)).locator(".interrupted").count(), 1);
  assert.equal(await answerTo(page, "kept + value(slow(3))"), "42");
});

async function reload(page) {
  // The definitions are stored by a call that comes before this one.
  await ask(page, "0");
  await page.reload();
  await ready(page);
}

pageTest("a reload brings back no meaning that a name has lost, and replaces none", {}, async (page) => {
  await ask(page, "game pins { pile n; move take 5 }");
  await reload(page);
  assert.equal(await answerTo(page, "value pins(4)"), "0");

  await runProgram(page, "game g { pile n; move take 1 }");
  await ask(page, "s = g(2); k = 1");
  await runProgram(page, "game g { pile n; move take 1, 2 }; let k = 7");
  await reload(page);
  assert.equal(await answerTo(page, "value s"), "0");
  assert.match(await answerTo(page, "value g(2)"), /unknown name/);
  assert.match(await answerTo(page, "k"), /unknown name/);
  await page.getByRole("button", { name: "Run it" }).click();
  assert.equal(await answerTo(page, "[value(g(2)), k]"), "[2, 7]");
  assert.equal(await page.locator(".reminder:visible").count(), 0);
});

pageTest("two tabs keep their definitions, and so does a visit that is restored in part", {}, async (page) => {
  await ask(page, "w = 0");
  const other = await page.context().newPage();
  await visit(other);
  await page.bringToFront();
  await ask(page, "x = 1");
  await other.bringToFront();
  await ask(other, "y = 2");
  await ask(other, "0");
  await other.close();
  await reload(page);
  assert.equal(await answerTo(page, "[w, x, y]"), "[0, 1, 2]");

  // These keys are what later releases must read.
  await page.evaluate(() => {
    const definitions = { text: 'd = read("later.txt")\nk = 5', limited: false, time: 1 };
    localStorage.setItem("grundy.1.definitions.7", JSON.stringify(definitions));
  });
  await reload(page);
  assert.equal(await answerTo(page, "z = k; z"), "5");
  await page.evaluate(() => localStorage.setItem("grundy.1.file.later.txt", '{"text": "found"}'));
  await reload(page);
  assert.equal(await answerTo(page, "d"), "found");
});

pageTest("a file that fills the storage can be renamed, but not shared", {}, async (page) => {
  for (const name of ["a.txt", "b.txt"]) {
    const buffer = Buffer.from(`${name.repeat(20)}\n`.repeat(19_000));
    await page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
    await page.locator(".code-file", { hasText: name }).waitFor();
  }
  await page.getByRole("button", { name: "File settings" }).click();
  await page.getByLabel("Name", { exact: true }).fill("c.txt");
  await page.getByRole("button", { name: "Done" }).click();
  await reload(page);
  assert.equal(await answerTo(page, 'len(read("c.txt"))'), "1919000");
  await page.getByRole("button", { name: "Share by a link" }).click();
  await page.getByText("too much for a link").waitFor();
});

pageTest("a link's exercise has limits, and may have any number of checks", {}, async (page) => {
  const checks = "for k in 1..5000 { check student.v == k }\ncheck len(student.many) > 0";
  const sheet = "let v = 4000\nlet many = [[k, k] for k in 1..4 * 10**6]";
  const shared = { files: { "s.game": sheet, "c.game": checks }, open: "s.game", exercise: "c.game" };
  await follow(page, fileUrl + fragment(shared));
  await page.locator(".score summary").getByText("1 of 5,001").waitFor();
  assert.equal(await page.locator(".score li").last().textContent(), "Checks not listed: 4801");
});
