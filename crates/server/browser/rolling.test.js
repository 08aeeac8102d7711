// The roll button and the pawns, with dice that can show only one thing.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  hear,
  host,
  join,
  logged,
  pawns,
  see,
  spot,
  stateOf,
  stopClock,
  watchPawns,
} from "./support/steps.js";
import { DESKTOP, PHONE, World } from "./support/world.js";

/** @import { BrowserContextOptions } from "playwright-core" */

const world = new World();
const THREES = { size: 30, dice: { weights: [0, 0, 1] }, rules: { overshoot: "allow" } };

/**
 * @param {object} game
 * @param {string[]} names
 * @param {BrowserContextOptions} [device]
 */
async function started(game, names, device) {
  const page = await world.open("#/design", device);
  await host(page, game);
  for (const name of names) await join(page, name);
  await button(page, "Start game").click();
  await button(page, "Roll").waitFor();
  return page;
}

test("a double tap rolls once, also on doubles", async () => {
  const doubles = {
    size: 30,
    dice: { count: 2, weights: [0, 1] },
    rules: { extra_roll: "doubles", overshoot: "allow" },
  };
  const page = await started(doubles, ["Ann"], PHONE);
  // With the clock stopped, the second tap comes at once however slow the machine is.
  await button(page, "Roll").tap({ trial: true });
  await stopClock(page);
  await button(page, "Roll").tap();
  await see(page, "another roll");
  await page.clock.runFor(300);
  await button(page, "Roll").tap({ force: true });
  await page.clock.resume();
  await button(page, "Roll").tap({ trial: true });
  assert.equal((await stateOf(world, page)).next_roll, 2);

  await button(page, "Roll").tap();
  await logged(page, 2);
  await page.getByRole("img", { name: "Last roll: 2 and 2" }).waitFor();
});

test("a roll whose answer is lost is asked for again, and counts once", async () => {
  const page = await started(THREES, ["Ann"]);
  const loseAnswer = (/** @type {import("playwright-core").Route} */ route) =>
    route
      .fetch({ url: route.request().url().replace("ladders.test", "127.0.0.1") })
      .then(() => route.abort());
  await page.route("**/rolls/1?*", loseAnswer, { times: 1 });
  const repeated = page.waitForResponse("**/rolls/1?*");
  await button(page, "Roll").click();
  assert.equal((await repeated).status(), 200);
  assert.deepEqual(await pawns(page), { Ann: 3 });
});

test("a locked phone lets go of its connection, and catches up when it wakes", async () => {
  const page = await started(THREES, ["Ann"]);
  const phone = await world.open(page.url(), PHONE);
  await see(phone, "Watching");
  /** @param {boolean} locked */
  const lock = (locked) =>
    phone.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, locked);
  await lock(true);
  for (const number of [1, 2]) {
    await button(page, "Roll").click();
    await logged(page, number);
  }
  assert.deepEqual(await pawns(phone), { Ann: 0 });
  await lock(false);
  await logged(phone, 2);
  assert.deepEqual(await pawns(phone), { Ann: 6 });
});

test("a connection that goes silent is noticed and mended", async () => {
  const page = await started(THREES, ["Ann"]);
  await page.clock.install();
  await page.route("**/events?*", () => {}, { times: 1 });
  await page.reload();
  await button(page, "Roll").waitFor();
  await page.clock.fastForward(26_000);
  await hear(page, "Connected again.");
});

test("pawns walk, climb and slide, unless motion is reduced", async () => {
  const game = {
    ...THREES,
    jumps: [
      [3, 20],
      [23, 6],
    ],
  };
  const page = await started(game, ["Ann"], { ...DESKTOP, reducedMotion: "no-preference" });
  const trips = await watchPawns(world, page, game);
  for (const number of [1, 2]) {
    await button(page, "Roll").click();
    await logged(page, number);
  }
  assert.deepEqual(await trips(), [
    [0, 1, 2, 3],
    [3, 20],
    [20, 21, 22, 23],
    [23, 6],
  ]);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await button(page, "Roll").click();
  await logged(page, 3);
  assert.equal((await trips()).length, 4);
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
});

test("pawns on one cell all stay visible", async () => {
  const names = ["Ann", "Ben", "Cy", "Di", "Ed"];
  const page = await started(THREES, names, PHONE);
  for (let number = 1; number <= names.length; number++) await button(page, "Roll").click();
  await logged(page, names.length);
  const [[x, y], [nextX]] = [await spot(world, page, 30, 3), await spot(world, page, 30, 4)];
  const circles = await page
    .locator(".pawn-body")
    .evaluateAll((bodies) =>
      bodies
        .map((body) => body.getBoundingClientRect())
        .map(({ x, y, width }) => ({ x: x + width / 2, y: y + width / 2, width })),
    );
  assert.equal(circles.length, names.length);
  circles.forEach((circle, index) => {
    assert.ok(Math.max(Math.abs(circle.x - x), Math.abs(circle.y - y)) < (nextX - x) / 2);
    assert.ok(circle.width > 12);
    for (const other of circles.slice(index + 1))
      assert.ok(Math.hypot(other.x - circle.x, other.y - circle.y) >= circle.width - 1);
  });
});

test("a game is played with the keyboard alone", async () => {
  const page = await world.open("");
  /** @param {string} name */
  async function press(name) {
    await button(page, name).click({ trial: true });
    for (let tabs = 0; !(await button(page, name).evaluate((it) => it.matches(":focus"))); tabs++) {
      assert.ok(tabs < 12, `Tab does not reach ${name}`);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  }
  await press("Create game");
  await page.locator("input:focus").waitFor();
  await page.keyboard.type("Ann\n");
  await hear(page, "Ann joined.");
  await press("Start game");
  for (const number of [1, 2]) {
    await page.locator(":focus[aria-disabled=false]", { hasText: "Roll" }).waitFor();
    await page.keyboard.press("Space");
    await logged(page, number);
  }
  await hear(page, /^Ann rolls \d .* Your turn\.$/);
});
