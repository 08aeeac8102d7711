// The main flows, in Firefox as it is installed. Playwright steers only its own build of it.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { Server } from "./support/server.js";
import { HOST, PATIENCE_MS, findBrowser } from "./support/world.js";

/** @import { Browser, Page } from "puppeteer-core" */

const server = new Server();
/** @type {Browser} */
let browser;
/** @type {string[]} */
const errors = [];

before(async () => {
  await server.start();
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? findBrowser("firefox-esr"),
    timeout: 2 * PATIENCE_MS,
    // Every name leads to loopback, so Firefox's own services reach no other host.
    extraPrefsFirefox: { "network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0 },
  });
});
afterEach(async () => {
  for (const context of browser.browserContexts())
    if (context !== browser.defaultBrowserContext()) await context.close();
  assert.deepEqual(errors.splice(0), []);
});
after(async () => {
  await browser?.close();
  await server.remove();
});

/**
 * Opens a link on a new device.
 * @param {string} link
 * @param {number} width
 */
async function open(link, width) {
  const page = await (await browser.createBrowserContext()).newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.setViewport({ width, height: 800 });
  await page.goto(new URL(link, `http://${HOST}:${server.port}/`).href);
  return page;
}

/**
 * Waits for an element that has `text`, and is ready for a click.
 * @param {Page} page
 * @param {string} selector
 * @param {string} [text]
 */
async function find(page, selector, text = "") {
  await page.bringToFront();
  const found = await page.waitForFunction(
    (selector, text) =>
      [...document.querySelectorAll(selector)].find(
        (it) =>
          it.textContent?.includes(text) &&
          it.checkVisibility() &&
          !it.closest("[data-settling], [aria-disabled=true], [aria-busy]"),
      ),
    { polling: 100 },
    selector,
    text,
  );
  return /** @type {import("puppeteer-core").ElementHandle} */ (found.asElement());
}

/**
 * @param {Page} page
 * @param {string} text
 */
async function press(page, text) {
  await (await find(page, ".button, summary, .board-card", text)).click();
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function join(page, name) {
  await (await find(page, "input[enterkeyhint]")).type(`${name}\n`);
  await find(page, ".roster li:has(.tag)", name);
}

/** @param {Page} page */
async function assertFits(page) {
  const { scrollWidth, clientWidth } = await page.evaluate(() => {
    const { scrollWidth, clientWidth } = document.documentElement;
    return { scrollWidth, clientWidth };
  });
  assert.equal(scrollWidth, clientWidth);
}

test("Firefox: two devices play a game with a question to its end, and a rematch", async () => {
  const ask = [{ label: "Right", land_on: 9 }, { label: "Wrong" }];
  const then = { question: "Well?", ask, cards: [{ question: "7 × 8", answer: "56" }] };
  const { id, host_token } = await server.call("POST", "/v1/games", {
    game: {
      size: 9,
      dice: { weights: [0, 0, 1] },
      house_rules: [{ name: "quiz", on: "arrive", if: { cell: [3] }, then }],
    },
  });
  const ann = await open(`#/game/${id}`, 1280);
  await join(ann, "Ann");
  const ben = await open(ann.url(), 360);
  await join(ben, "Ben");
  await server.call("POST", `/v1/games/${id}/start`, {}, host_token);
  for (const text of ["Sounds", "Roll", "Wrong"]) await press(ann, text);
  for (const text of ["Roll", "Show the answer"]) await press(ben, text);
  await assertFits(ben);
  await ben.reload();
  await press(ben, "Right");
  await find(ann, ".result h2", "Ben wins!");
  await press(ann, "Rematch");
  await press(ben, "Join the rematch");
  await find(ben, ".turn h2", "Ann’s turn");
});

test("Firefox: a board and a rule are designed, and then played against a bot", async () => {
  const page = await open("#/design", 1280);
  await find(page, ".headline", "39.23");
  const { centres, width } = await server.call("POST", "/v1/pictures/board", { game: "classic" });
  /** @param {number[]} cells */
  async function pick(...cells) {
    const board = await find(page, ".board-canvas");
    const scale = ((await board.boundingBox())?.width ?? 0) / width;
    for (const [x, y] of cells.map((cell) => centres[cell]))
      await board.click({ offset: { x: x * scale, y: y * scale } });
  }
  await pick(3, 25);
  for (const text of ["House rules", "Go back", "Pick"]) await press(page, text);
  await pick(12, 40);
  await press(page, "Done");

  const game = await page.evaluate(() =>
    JSON.parse(localStorage["ladders.design"]).versions.at(-1),
  );
  assert.deepEqual([game.jumps.at(-1), game.house_rules[0].if.cell].flat(), [3, 25, 12, 40]);
  const { solo } = await server.call("POST", "/v1/analysis", { game });
  await find(page, ".headline", solo.turns.mean.toFixed(2));
  await page.setViewport({ width: 360, height: 800 });
  await assertFits(page);

  for (const text of ["Play it", "Create game"]) await press(page, text);
  await join(page, "Ann");
  for (const text of ["Add a bot", "Start game", "Roll"]) await press(page, text);
  await find(page, '.log li[value="2"]', "Robo");
});
