/** The editor and the prompt, as they are typed in. */
import assert from "node:assert/strict";
import { answered, pageTest, phone, require, submit, write } from "./page.mjs";

const rules = "## Take *one*, <b>or</b> `k`.\ngame mine[k] {\n  pile n\n  move take 1, k\n}\n";

function linesOf(page, view = ".code-file") {
  return page.locator(`${view} .cm-line`).allTextContents();
}

function shows(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function assertAccessible(page) {
  await page.evaluate(require("axe-core").source);
  for (const theme of ["light", "dark"]) {
    const { violations } = await page.evaluate((name) => {
      document.documentElement.dataset.theme = name;
      // The text in the scroller takes the focus, which axe does not see.
      return globalThis.axe.run(".code-file", { rules: { "scrollable-region-focusable": { enabled: false } } });
    }, theme);
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${theme} ${id} ${node.html}`)),
      [],
    );
  }
}

pageTest("the editor colours, marks, explains and completes", {}, async (page) => {
  await write(page, `${rules}"e\u0301😀"; mine[2](kayels) # note`);
  await shows(page, ".cm-lintRange-error", /^kayels$/);
  const coloured = (kind) => page.locator(`.code-file .cm-content .word-${kind}`).allTextContents();
  assert.deepEqual(await coloured("keyword"), ["game", "pile", "move", "take"]);
  assert.deepEqual(await coloured("game"), ["mine", "mine"]);
  assert.deepEqual(await coloured("comment"), ["# note"]);
  await page.locator(".code-file .cm-content .word-game").last().hover();
  await shows(page, ".cm-tooltip-hover", "mine[k](n)Take *one*, <b>or</b> k.");
  await press(page, "F1");
  await shows(page, ".help-at-cursor", "unknown name kayelsDid you mean kayles?");
  await assertAccessible(page);

  await press(page, "Escape", "Shift+Home", "Backspace");
  await page.keyboard.type("value min");
  await shows(page, ".cm-tooltip-autocomplete", "mine[k](n)");
  await press(page, "ArrowDown", "ArrowDown", "Enter");
  await page.keyboard.type("[2](4) + kayl");
  await shows(page, ".cm-tooltip-autocomplete", "kayles");
  await press(page, "Tab", "F12");
  await shows(page, ".help-at-cursor pre", "split into");
  await page.keyboard.type("(2)");
  assert.equal((await linesOf(page)).at(-1), "value mine[2](4) + kayles(2)");
  await page.locator(".cm-lintRange").waitFor({ state: "detached" });
  await press(page, "Control+Enter");
  assert.equal((await (await answered(page)).locator(".report").textContent()).trim(), "3");

  await press(page, "Control+a");
  await page.keyboard.type("game g {\nmove {\ntake any\n}\n}");
  await press(page, "Control+/");
  assert.deepEqual(await linesOf(page), ["game g {", "  move {", "    take any", "  }", "# }"]);
  await press(page, "Control+f");
  await page.keyboard.type("take");
  await shows(page, ".cm-searchMatch", "take");
  await press(page, "Escape", "Tab");
  assert.equal(await page.locator(".code-file:focus-within").count(), 0);
});

pageTest("definitions and mistakes are found in used files", {}, async (page) => {
  const give = (name, text) =>
    page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await give("règles.game", `${rules}def f(x) = y`);
  await shows(page, ".cm-lintRange-error", /^y$/);
  await give("main.game", 'use "./règles.game"\nmine');
  await page.locator(".cm-lintRange-error", { hasText: "use" }).hover();
  await page.getByRole("button", { name: "In règles.game, line 6" }).click();
  await shows(page, ".code-status", "Error on line 6 unknown name y");
  await page.mouse.move(0, 0);
  await page.locator(".chooser").selectOption({ label: "main.game" });
  await page.locator(".code-file .cm-content .word-game", { hasText: "mine" }).click({ modifiers: ["Control"] });
  await shows(page, ".code-file .cm-line", "game mine");
  await shows(page, ".code-file .cm-activeLineGutter", "2");
});

pageTest("the prompt reads whole statements, even during long work", {}, async (page) => {
  const prompt = page.locator(".code-prompt .cm-content");
  await prompt.pressSequentially("game zebra {\npile n; move take 1, 2\n}\nvalue zebra(5)\n");
  await shows(page, ".exchange .report", /^\s*2\s*$/);
  await prompt.pressSequentially("zeb");
  await shows(page, ".cm-tooltip-autocomplete", "zebra(n)");
  await press(page, "Tab", "ArrowUp", "ArrowUp");
  assert.deepEqual(await linesOf(page, ".code-prompt"), ["game zebra {", "  pile n; move take 1, 2", "}"]);
  await press(page, "ArrowDown", "ArrowDown", "Shift+Enter");
  assert.deepEqual(await linesOf(page, ".code-prompt"), ["zebra", ""]);

  await submit(page, "first(n for n in 1..10**18 if n < 0)");
  await prompt.pressSequentially("max(6,\n7)");
  await shows(page, ".code-prompt .word-builtin", "max");
  await page.locator(".code-prompt .cm-line").nth(1).waitFor();
  assert.deepEqual(await linesOf(page, ".code-prompt"), ["max(6,", "7)"]);
});

pageTest("on a phone, in French, help is a tap away", { ...phone, locale: "fr-CH" }, async (page) => {
  await write(page, "kayles");
  await shows(page, ".code-status", "kayles(n)");
  await page.locator(".code-status").tap();
  await shows(page, ".help-at-cursor", "Exemple");
  const { x, width } = await page.locator(".help-at-cursor").boundingBox();
  assert.ok(x >= 0 && x + width <= phone.viewport.width);
  await press(page, "Control+f");
  await page.getByRole("button", { name: "Tout remplacer" }).waitFor();
});
