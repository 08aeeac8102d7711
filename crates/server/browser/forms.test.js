// A press does what the fields show, or says why not.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boxOf, button, enter, lobby, openFile, see, stateOf, unfold } from "./support/steps.js";
import { World } from "./support/world.js";

/** @import { Page } from "playwright-core" */

const world = new World();

/**
 * Types into a field, and stays in it.
 * @param {Page} page
 * @param {string} label
 * @param {string} value
 */
function type(page, label, value) {
  return page.getByLabel(label, { exact: true }).fill(value);
}

/**
 * Clicks at a person's speed, which gives the page time to move the button.
 * @param {Page} page
 * @param {string} name
 */
async function clickSlowly(page, name) {
  await button(page, name).click({ delay: 400 });
}

test("a click straight from a field creates the game as shown", async () => {
  const page = await world.open("");
  await unfold(page, "Dice and rules");
  await type(page, "Dice", "2");
  await clickSlowly(page, "Create game");
  await see(page, "Nobody has joined yet.");
  assert.equal(/** @type {any} */ (await stateOf(world, page)).game.dice.count, 2);
});

test("a warning does not move the button that creates the game", async () => {
  const page = await world.open("");
  await unfold(page, "Dice and rules");
  const before = await boxOf(button(page, "Create game"));
  await enter(page, "Dice", "2");
  await see(page, "cannot finish from cell 99");
  assert.deepEqual(await boxOf(button(page, "Create game")), before);
});

test("a value that cannot be used creates no game, and the page says why", async () => {
  const page = await world.open("");
  await unfold(page, "Dice and rules");
  await type(page, "Dice", "0");
  await clickSlowly(page, "Create game");
  await page.locator("#toast", { hasText: /^Dice: .*1/ }).waitFor();

  await type(page, "Dice", "9999");
  await clickSlowly(page, "Create game");
  await page.locator("#toast", { hasText: "9999" }).waitFor();
  assert.doesNotMatch(await page.locator("body").innerText(), /line \d/i);
  assert.equal(new URL(page.url()).hash, "");
});

test("the designer plays the design as shown, or says why not", async () => {
  const page = await world.open("#/design");
  await unfold(page, "Dice and rules");
  await type(page, "Dice", "0");
  await clickSlowly(page, "Play it");
  await page.locator("#toast", { hasText: /^Dice: / }).waitFor();
  await type(page, "Dice", "2");
  await clickSlowly(page, "Play it");
  await see(page, "2 dice");
});

test("what Generate said goes when another file is opened", async () => {
  const page = await world.open("#/design");
  await unfold(page, "Generate");
  await enter(page, "Snakes", "95");
  await button(page, "Generate").click();
  await page.locator("form .notice.fault").waitFor();
  await openFile(page, "size = 30");
  await see(page, "Replaces the snakes and ladders");
});

test("a board found for one design is not put on another", async () => {
  const page = await world.open("#/design");
  await unfold(page, "Generate");
  /** @type {Promise<import("playwright-core").Route>} */
  const search = new Promise((resolve) => page.route("**/v1/generate", resolve));
  await button(page, "Generate").click();
  await openFile(page, 'name = "Other"\nsize = 30');
  await page.getByRole("heading", { name: "Other" }).waitFor();
  await (await search).fulfill({ json: { game: { jumps: [[3, 90]] }, turns: { mean: 30 } } });
  await see(page, "The design changed meanwhile");
  assert.equal(await page.locator(".jumps li").count(), 0);
});

test("a name of spaces is asked for again", async () => {
  const page = await lobby(world, "classic", []);
  await type(page, "Your name", "   ");
  await button(page, "Join").click();
  await see(page, "Type a name to join.");
});

test("a host without a seat is told so by the start button", async () => {
  const page = await lobby(world, "classic", []);
  await button(page, "Add a bot").click();
  await button(page, "Start without me").waitFor();
  await type(page, "Your name", "Ann");
  await button(page, "Start game").waitFor();
  await type(page, "Your name", "");
  await button(page, "Start without me").click();
  await page.locator(".table").waitFor();
});
