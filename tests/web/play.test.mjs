/** Games that are typed into the page, and played by clicking. */
import assert from "node:assert/strict";
import { answerTo, ask, pageTest, phone, runProgram, showView, submit, write } from "./page.mjs";

const program = `
game heaps { pile n; move { take 2, 3; split into 0..2 } }
game rook { board b = 4x5; token t = (4, 3); move slide t by left, down upto 2 }
game trominoes { board b; move replace "..." with "###"; move replace "././." with "#/#/#" }
game clipping { graph g; move { choose e in edges(g); cut e } }
game blobs { board b; move Left: replace "." with "x"; move Right: replace ".." with "oo" }
game marks { board b; move replace "." with "x"; move replace "." with "o" }
`;
const calm = { reducedMotion: "reduce" };

const settled = (page) => page.locator('.match[aria-busy="false"]').waitFor();
const status = (page) => page.locator(".match .status").textContent();
const position = async (page) => (await page.locator(".stage").getAttribute("aria-label")).replace("Position: ", "");

async function press(page, name) {
  await page.locator(".match").getByRole("button", { name }).first().click();
  await settled(page);
}

async function begin(page, text, opponent = "grundy") {
  await showView(page, "play");
  await page.getByLabel("Position to play").fill(text);
  await page.locator("select[name=opponent]").selectOption(opponent);
  await press(page, "Start");
}

/** Makes the hinted move by clicking what the drawing marks. */
async function followHint(page) {
  await press(page, "Hint");
  const before = await page.locator(".history li").count();
  while ((await page.locator(".history li").count()) === before) {
    const marked = page.locator(".stage .spot.next.hinted");
    const spot = (await marked.count()) > 0 ? marked.first() : page.locator(".table .move.primary");
    await ((await spot.locator(".grip").count()) > 0 ? spot.locator(".grip") : spot).click();
    await settled(page);
  }
}

for (const [device, options] of [
  ["a desktop", calm],
  ["a phone", { ...calm, ...phone }],
]) {
  pageTest(`new games of each kind are won by clicking, on ${device}`, options, async (page) => {
    await runProgram(page, program);
    for (const start of ["rook", "trominoes(3, 3)", "clipping(cycle(5))", "blobs(1, 3)", "rook + nim(3) + nim(5)"]) {
      await begin(page, start);
      while (await page.locator(".match .hint").isVisible()) await followHint(page);
      assert.match(await status(page), /^You win/, start);
      assert.match(await page.locator(".review").textContent(), /You made no blunder/, start);
    }
  });
}

pageTest("a pile is taken from and split, a move is undone, and the review finds the blunder", calm, async (page) => {
  await runProgram(page, program);
  await begin(page, "heaps(7)", "friend");
  assert.deepEqual(await page.locator(".stage .next").evaluateAll((all) => all.map((spot) => spot.ariaLabel)), [
    "Take 3",
    "Take 2",
  ]);
  await press(page, "Take 3");
  await press(page, "Split after 2");
  assert.equal(await position(page), "heaps(2, 2)");
  await press(page, "Undo");
  assert.equal(await position(page), "heaps(7)");

  await begin(page, "heaps(4)");
  await press(page, "Take 2");
  await press(page, /^take 2$/);
  assert.match(await status(page), /^grundy wins/);
  assert.match(await page.locator(".review").textContent(), /Move 1, from heaps\(4\), was a blunder/);
});

pageTest("a list settles what a click leaves open, and coins are turned", calm, async (page) => {
  await runProgram(page, program);
  await begin(page, "marks(1, 2)", "friend");
  await press(page, "(0, 0): empty");
  assert.equal(await page.locator(".table .move").count(), 2);
  await press(page, /^place o/);
  assert.equal(await position(page), 'marks("o.")');

  await begin(page, 'coins(twins, "TTH")', "friend");
  await press(page, "Coin 3");
  await press(page, "Coin 2");
  assert.equal(await position(page), "twins(2)");
});

pageTest("the switch lays the course's two grids over the board", calm, async (page) => {
  await begin(page, "two_pawns(violet = (2, 2), orange = (2, 3))");
  assert.equal(await page.locator(".stage .value").count(), 0);
  await page.getByRole("switch").check();
  await settled(page);
  const grids = page.locator(".stage .grids figure");
  assert.equal(await grids.count(), 2);
  for (const [index, y, row] of [
    [0, 1, "1 2 3 2 3"],
    [1, 0, "0 1 2 0 1"],
  ]) {
    const cells = grids.nth(index).getByRole("img", { name: `, ${y}):` });
    assert.equal((await cells.locator(".value").allTextContents()).join(" "), row);
  }
  await page.locator(".legal summary").click();
  await page.locator(".legal .move").first().waitFor();
  assert.equal(await page.locator(".legal .winning").count(), 4);
});

pageTest("`play` in the console opens the view, which the keyboard alone can play", calm, async (page) => {
  await submit(page, "play nim(1, 2)");
  await page.getByText("Who starts?").waitFor();
  await page.getByRole("button", { name: "me", exact: true }).press("Enter");
  await settled(page);
  for (const key of ["End", "Enter"]) await page.keyboard.press(key);
  await settled(page);
  assert.match(await page.locator(".history li").first().textContent(), /in nim\(2\), take 1/);
  await page.keyboard.press("Enter");
  await settled(page);
  assert.match(await status(page), /^You win/);
});

pageTest("a mistake in the position leaves the match, and a huge pile takes a number", calm, async (page) => {
  await begin(page, "nim(10**18 + 1)", "friend");
  await begin(page, "nimm(3)", "friend");
  assert.match(await page.locator(".remarks").textContent(), /1 \| nimm\(3\)\s/);
  assert.equal(await answerTo(page, "1 + 1"), "2");
  await showView(page, "play");
  await page.getByLabel("How many to take").fill("999999999999999998");
  await page.keyboard.press("Enter");
  await page.locator(".history li").waitFor();
  assert.equal(await position(page), "nim(3)");

  await (await ask(page, "nim(4, 6)")).getByRole("button", { name: "Play this" }).click();
  await settled(page);
  assert.equal(await position(page), "nim(4, 6)");
});

pageTest("each edge's dot cuts that edge, though others cross it", calm, async (page) => {
  await runProgram(page, program);
  await begin(page, "clipping(complete(6))", "friend");
  for (let index = 0; index < 15; index++) {
    const edge = page.locator(".stage .edge.next").nth(index);
    const [, from, to] = /from (\d) to (\d)/.exec(await edge.getAttribute("aria-label"));
    const { x, y, width, height } = await edge.locator(".grip").boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    await settled(page);
    assert.match(await page.locator(".history li").textContent(), new RegExp(`cut \\(${from}, ${to}\\)`));
    await press(page, "Undo");
  }
});

pageTest("a star never stands beside the value of a move that loses", calm, async (page) => {
  await begin(page, "kayles(12) + nim(3)");
  await page.getByRole("switch").check();
  await settled(page);
  assert.deepEqual(await page.locator(".stage .winning").allTextContents(), ["★", "★"]);
});

pageTest("the view says when its rules are old, and when a position is too large for grundy", calm, async (page) => {
  await runProgram(page, program);
  await begin(page, "heaps(9)");
  await write(page, "game heaps { pile n; move take 1 }");
  await page.locator(".match .reminder", { hasText: "has changed" }).getByRole("button").click();
  await page.getByText("keeps the rules that it began with").waitFor();
  await press(page, "Start");
  assert.equal(await page.locator(".stage .next").count(), 1);

  await page.getByLabel("Position to play").fill("cram(7, 9)");
  await page.getByRole("button", { name: "Start" }).click({ clickCount: 3 });
  await page.getByText("can be played against a friend").waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByText("The match is as it was before.").waitFor();
  assert.equal(await position(page), "heaps(9)");
});
