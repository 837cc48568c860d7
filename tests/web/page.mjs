/** Opens the playground in Chromium, and does what a user does. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

export const require = createRequire(new URL("../../src/web/package.json", import.meta.url));
export const pagePath = resolve(process.env.GRUNDY_PAGE ?? "build/web/grundy.html");
export const fileUrl = pathToFileURL(pagePath).href;
export const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

let launched;

export function browser() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return (launched ??= require("playwright-core").chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  }));
}

export async function closeBrowser() {
  await (await launched)?.close();
}

/** Serves a page from this machine until the tests end, and returns its URL. */
export async function serve(path) {
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(readFileSync(path)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

export async function visit(page, url = fileUrl) {
  await page.goto(url);
  await ready(page);
}

export async function ready(page) {
  await page.locator("body[data-ready]").waitFor();
}

/** `options` are those of a browser context, and `url`. `page.faults` lists uncaught errors and network requests. */
async function openPage({ url = fileUrl, ...options } = {}) {
  const context = await (
    await browser()
  ).newContext({ viewport: { width: 1280, height: 800 }, locale: "en-GB", ...options });
  context.setDefaultTimeout(40_000);
  const page = await context.newPage();
  page.faults = [];
  context.on("weberror", (error) => page.faults.push(String(error.error().stack)));
  context.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
  context.on("request", (request) => {
    if (!/^(blob|data):/.test(request.url()) && !request.isNavigationRequest()) page.faults.push(request.url());
  });
  await visit(page, url);
  return page;
}

/** A test with a page of its own, which also fails if the page has any fault. */
export function pageTest(name, options, body) {
  if (!launched) after(closeBrowser);
  browser();
  test(name, async () => {
    const page = await openPage(options);
    try {
      await body(page);
      assert.deepEqual(page.faults, []);
    } finally {
      await page.context().close();
    }
  });
}

export async function showView(page, name) {
  await page.locator(`#tab-${name}`).click();
}

/** Waits until the console's newest entry is answered, and returns it. */
export async function answered(page) {
  await page.locator(".exchange.pending").last().waitFor({ state: "detached" });
  const entries = page.locator(".exchange");
  return entries.nth((await entries.count()) - 1);
}

export async function submit(page, statement) {
  await showView(page, "console");
  await page.locator(".code-prompt .cm-content").fill(statement);
  await page.locator(".prompt button").first().click();
}

export async function ask(page, statement) {
  await submit(page, statement);
  return answered(page);
}

/** The text of a statement's results. */
export async function answerTo(page, statement) {
  return (await (await ask(page, statement)).locator(".report").allTextContents()).join("\n").trim();
}

export async function write(page, text) {
  await showView(page, "editor");
  await page.locator(".code-file .cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

export async function runProgram(page, text) {
  await write(page, text);
  await page.locator("button.run").click();
  return answered(page);
}
