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
  await page.locator(".score li", { hasText: "Add without carrying." }).waitFor();
  await page.getByLabel("Your name").fill("ada");
  await write(page, "let v = 4");
  await page.locator(".score summary").getByText("2 of 2").waitFor();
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
