/** The page on a phone, by keyboard alone, and as a screen reader meets it. */
import assert from "node:assert/strict";
import { answered, ask, pageTest, phone, require, showView } from "./page.mjs";

/** axe checks names, roles and contrast. */
async function violations(page) {
  const { violations } = await page.evaluate(() =>
    window.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], resultTypes: ["violations"] }),
  );
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}

for (const [name, options] of [
  ["a desktop in the light theme", {}],
  ["a phone in the dark theme", { ...phone, colorScheme: "dark", locale: "fr" }],
]) {
  pageTest(`every view fits and is labelled on ${name}`, options, async (page) => {
    await page.evaluate(require("axe-core").source);
    await ask(page, "moves nim(1, 2); check 1 == 2; 1 / 0");
    const shown = { console: ".error", library: "summary", tutorial: ".example", play: "button", worksheets: ".card" };
    for (const [view, part] of Object.entries({ ...shown, editor: ".score li" })) {
      if (view === "editor") await page.locator(".card").first().click();
      else await showView(page, view);
      await page.locator(`#view-${view} ${part}:visible`).first().waitFor();
      // The rest of a long page is like its start, and takes axe a long time.
      await page.evaluate(() =>
        document
          .querySelectorAll("article > :nth-child(n + 12), .library details:nth-child(n + 4)")
          .forEach((part) => part.remove()),
      );
      assert.deepEqual(await violations(page), [], view);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width, view);
    }
  });
}

pageTest("the keyboard alone reaches each view and runs a program", {}, async (page) => {
  const focused = () => page.evaluate(() => document.activeElement.id);
  for (let presses = 0; presses < 6 && (await focused()) !== "tab-editor"; presses++) await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.equal(await focused(), "tab-library");
  assert.ok(await page.locator("#view-library").isVisible());

  await page.keyboard.press("Alt+1");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText("let x = 6 * 7");
  await page.keyboard.press("Control+Enter");
  await page.keyboard.press("Alt+5");
  await page.keyboard.insertText("x + 1");
  await page.keyboard.press("Enter");
  await page.locator(".asked", { hasText: "x + 1" }).waitFor();
  assert.equal(await (await answered(page)).locator(".report").textContent(), "43");
});
