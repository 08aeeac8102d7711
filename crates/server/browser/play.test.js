import assert from "node:assert/strict";
import { test } from "node:test";
import { readQrCode } from "./support/qr-code.js";
import { button, hear, host, join, logged, pawns, see, stateOf, unfold } from "./support/steps.js";
import { PHONE, World } from "./support/world.js";

/** @import { Page } from "playwright-core" */

const world = new World();
const MARKUP = "<b>Tom & Jerry</b>";
const MOST_ROLLS = 200;

/** @param {Page} page */
function loggedNumbers(page) {
  return page
    .locator(".log li")
    .evaluateAll((items) => items.map((item) => Number(item.getAttribute("value"))).reverse());
}

test("two browsers play a game to its end, through a reload and a restart, and again", async () => {
  const desktop = await world.open("");
  assert.equal(await desktop.evaluate(() => isSecureContext), false);
  await desktop.getByRole("radio", { name: /^Quick/ }).check();
  await button(desktop, "Create game").click();
  await join(desktop, "Ann");

  const link = await readQrCode(desktop);
  assert.equal(link, await desktop.getByRole("textbox", { name: "Link to play" }).inputValue());
  assert.equal(link, `${world.address}#/game/${(await stateOf(world, desktop)).id}`);
  const phone = await world.open(link, PHONE);
  await join(phone, MARKUP);
  await hear(desktop, `${MARKUP} joined.`);
  await button(desktop, "Start game").click();

  const both = [desktop, phone];
  let state = await stateOf(world, desktop);
  for (let number = 1; state.status !== "over"; number++) {
    assert.ok(number <= MOST_ROLLS);
    const [mover, waiter] = number % 2 === 1 ? both : both.toReversed();
    await see(mover, "Your turn");
    assert.ok(await button(waiter, "Roll").isDisabled());
    await button(mover, "Roll").click();
    for (const page of both) await logged(page, number);
    state = await stateOf(world, desktop);
    for (const page of both) assert.deepEqual(await pawns(page), state.positions);

    // Nobody can win on this board before their third roll, which is the game's fifth.
    if (number === 1) await phone.reload();
    if (number === 3) {
      await world.server.kill();
      for (const page of both) await see(page, "Connection lost");
      await world.server.start();
      for (const page of both)
        await page.getByText("Connection lost").waitFor({ state: "detached" });
    }
  }

  const numbers = Array.from({ length: state.next_roll - 1 }, (_, index) => index + 1);
  for (const page of both) {
    await see(page, `${state.ranking[0]} wins!`);
    assert.deepEqual(await loggedNumbers(page), numbers.slice(-100));
    assert.equal(await page.locator("b").count(), 0);
  }

  await button(phone, "Rematch").click();
  await button(desktop, "Join the rematch").click();
  await button(desktop, "Roll").click();
  await see(phone, "Your turn");
  assert.notEqual((await stateOf(world, phone)).id, state.id);
  assert.deepEqual(await loggedNumbers(phone), [1]);
});

test("changed rules, a shared device and a bot", async () => {
  const page = await world.open("", PHONE);
  await unfold(page, "Dice and rules");
  await page.getByLabel("Past the last cell", { exact: true }).selectOption("bounce");
  await see(page, "Bounce off the goal");
  await button(page, "Create game").click();
  await join(page, "Ann");
  await page.getByLabel("Another player on this device").fill("Ann");
  await button(page, "Join").click();
  await page.getByRole("alert").getByText("Ann").waitFor();
  await join(page, "__proto__");
  await button(page, "Add a bot").click();
  await button(page, "Start game").click();

  await see(page, "Ann’s turn");
  await button(page, "Roll").click();
  await see(page, "__proto__’s turn");
  await button(page, "Roll").click();
  await hear(page, /^Robo rolls \d.* Ann’s turn\.$/);
  const state = /** @type {any} */ (await stateOf(world, page));
  assert.equal(state.game.rules.overshoot, "bounce");
  assert.equal(state.next_roll, 4);

  const { win } = await world.server.call("GET", `/v1/games/${state.id}/chances`);
  const expected = win
    .map((/** @type {number} */ chance) => `${(chance * 100).toFixed(0)}%`)
    .join();
  await page.waitForFunction(
    (expected) =>
      [...document.querySelectorAll(".chance")].map((it) => it.textContent).join() === expected,
    expected,
  );

  await page.getByRole("link", { name: "Play" }).click();
  await page.getByRole("link", { name: "Classic as Ann, __proto__" }).click();
  await button(page, "Roll").click();
  await logged(page, 4);
});

test("a spectator's link follows the game and cannot roll, even on a player's device", async () => {
  const player = await world.open("#/design");
  await host(player, { size: 6, dice: { weights: [0, 0, 1] } });
  const link = await player.getByRole("textbox", { name: "Link to watch" }).inputValue();
  const spectator = await world.open(link, PHONE);
  await see(spectator, "Waiting for the host");
  assert.equal(await button(spectator, "Join").count(), 0);

  await player.getByLabel("Your name").fill("Ann");
  await button(player, "Start game").click();
  await button(player, "Share").click();
  await button(player, "Copy the link to watch").click();
  await player.getByRole("dialog").getByText("Link copied.").waitFor();
  await player.keyboard.press("Escape");
  await button(player, "Roll").click();
  await see(spectator, "Ann rolls 3 and moves to 3.");
  await player.goto(link);
  for (const page of [spectator, player]) {
    await see(page, "Watching");
    assert.equal(await button(page, "Roll").count(), 0);
  }
});

test("a ranked game ends with every place, and the timer rolls for whoever is away", async () => {
  const game = { size: 4, dice: { weights: [0, 1] }, rules: { finish: "ranked" } };
  const { id, host_token } = await world.server.call("POST", "/v1/games", {
    game,
    turn_seconds: 2,
  });
  const page = await world.open(`#/game/${id}`);
  for (const name of ["Ann", "Ben", "Cy"]) await join(page, name);
  await world.server.call("POST", `/v1/games/${id}/start`, {}, host_token);
  await page
    .getByRole("timer")
    .getByText(/^0:0[0-2] left$/)
    .waitFor();
  await see(page, "Ann wins!");
  const places = await page
    .getByRole("list", { name: "Ranking" })
    .getByRole("listitem")
    .allTextContents();
  assert.deepEqual(places, ["1stAAnn", "2ndBBen", "3rdCCy"]);
});

test("a game that gets stuck says so", async () => {
  const page = await world.open("#/design");
  await host(page, { size: 7, dice: { weights: [0, 0, 1] } });
  await join(page, "Ann");
  await button(page, "Start game").click();
  await see(page, "it can no longer be finished");
});

test("a board too large to draw can still be played", async () => {
  const page = await world.open("#/design");
  await host(page, { size: 5000, dice: { weights: [0, 0, 1] }, rules: { overshoot: "allow" } });
  await join(page, "Ann");
  await button(page, "Start game").click();
  await see(page, "Cannot draw 5000 cells");
  await button(page, "Roll").click();
  await see(page, "on 3");
});

test("a host on loopback shares the address for phones, or is told that there is none", async () => {
  const page = await world.open(`http://127.0.0.1:${world.server.port}/`);
  await button(page, "Create game").click();
  await see(page, "This link works on this computer only");

  await page.route("**/v1/server", (route) =>
    route.fulfill({ json: { network_url: "http://ladders.test:8080" } }),
  );
  await page.reload();
  assert.equal(await readQrCode(page), `http://ladders.test:8080/${new URL(page.url()).hash}`);
  assert.equal(await page.locator(".invite .notice").count(), 0);
});
