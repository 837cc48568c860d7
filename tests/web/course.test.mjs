/** The course, done in the page: from disk, and from a server. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { answered, answerTo, ask, fileUrl, pagePath, pageTest, serve, showView, write } from "./page.mjs";

const serverUrl = await serve(pagePath);

const rows = (table) =>
  table.evaluate(({ rows }) =>
    [...rows].map(({ cells }) =>
      [...cells]
        .map((cell) => cell.textContent)
        .join(" ")
        .trim(),
    ),
  );

test("the page is at most 3 MB", () => assert.ok(readFileSync(pagePath).length <= 3e6));

for (const [place, url] of [
  ["disk", fileUrl],
  ["a server", serverUrl],
]) {
  pageTest(`each topic of the course shows its working, from ${place}`, { url }, async (page) => {
    const example = await answered(page);
    assert.equal(await example.locator(".error").count(), 0);
    assert.match(await example.locator("figure svg").textContent(), /winning/);

    let entry = await ask(page, "table outcome(subtraction[1, 2, 3](n)) for n in 0..4; moves subtraction[1, 2, 3](6)");
    assert.equal((await rows(entry.locator("table.values")))[1], "0 P N N N P");
    assert.match(await entry.locator(".moves tr:has(.good)").textContent(), /^take 2/);

    entry = await ask(page, "explain nim(7, 4)");
    assert.match((await rows(entry.locator("table:has(.total)"))).join("\n"), /1 1 1\n.*1 0 0\n.*0 1 1$/);

    assert.equal(await answerTo(page, "mex(0, 1, 3, 7)"), "2");
    assert.match(await answerTo(page, "explain subtraction[1, 2, 3](6)"), /mex\{0, 1, 3\} = 2/);
    assert.match(await answerTo(page, "explain nim(8, 11)"), /in nim\(11\), take 3/);

    const formula = "all(value(even_odd(2 * k - 1)) == k and value(even_odd(2 * k)) == k - 1 for k in 1..100)";
    assert.equal(await answerTo(page, formula), "true");
    const game = "[even_odd(16, 13, 18), even_odd(16, 13, 2), even_odd(16, 10, 2)]";
    assert.match(await answerTo(page, `referee(${game})`), /illegal/);

    entry = await ask(page, "table two_pawns; show two_pawns(violet = (2, 2), orange = (2, 3))");
    assert.equal((await rows(entry.locator("table.values").first())).at(-2), "1 1 2 3 2 3");
    assert.equal((await rows(entry.locator("table.values").last())).at(-1), "0 0 1 2 0 1");
    assert.equal(await entry.locator("figure svg text", { hasText: /^winning/ }).count(), 4);
  });
}

pageTest("a tutorial's example runs after the definition that it needs, and the library opens", {}, async (page) => {
  await showView(page, "tutorial");
  await page.getByRole("button", { name: "moves race(6)" }).click();
  assert.match(await (await answered(page)).textContent(), /race\(6\) has 3 moves/);
  assert.equal(await page.locator(".manual a:not([data-page])").count(), 0);

  await showView(page, "library");
  await page.getByLabel("Find a game").fill("even number but");
  await page.locator(".library summary:visible").click();
  await page.getByRole("button", { name: "Edit a copy" }).click();
  await page.locator("button.run").click();
  assert.match(await (await answered(page)).textContent(), /even_odd\(16, 13, 18\)[^]*outcome N/);
});

pageTest("a worksheet is marked as it is typed, in French too", { locale: "fr-CH" }, async (page) => {
  const total = page.locator(".score summary strong");
  await showView(page, "worksheets");
  await page.getByRole("button", { name: "Deux pions" }).click();
  await total.getByText("0 sur 8").waitFor();
  assert.match(await page.locator(".score li").first().textContent(), /trois directions/);
  assert.doesNotMatch(await page.locator(".code-file").textContent(), /--mark/);
  await write(page, readFileSync("games/course/fr/solutions/5_deux_pions.game", "utf8"));
  await total.getByText("8 sur 8").waitFor();
  assert.match(await answerTo(page, "nim(3)"), /coup gagnant/);

  await page.getByLabel("Langue").selectOption("en");
  await showView(page, "editor");
  await total.getByText("8 of 8").waitFor();
  assert.match(await answerTo(page, "nim(3)"), /winning move/);
});
