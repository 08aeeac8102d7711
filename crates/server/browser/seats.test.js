// Taking a seat, and giving it up: safe retries, leaving, removing, ending, and a rematch's seats.

import assert from "node:assert/strict";
import { test } from "node:test";
import { forward } from "./support/network.js";
import { button, join, lobby, logged, see, stateOf } from "./support/steps.js";
import { PHONE, World, inspect } from "./support/world.js";

/** @import { Page } from "playwright-core" */

const world = new World();
const THREES = { size: 100, dice: { weights: [0, 0, 1] }, rules: { overshoot: "allow" } };

/**
 * Lets the server act on the next request to `url`, and loses its answer.
 * @param {Page} page
 * @param {string} url
 * @returns {Promise<any[]>} The answers that were lost.
 */
async function loseAnswer(page, url) {
  /** @type {any[]} */
  const lost = [];
  const lose = async (/** @type {import("playwright-core").Route} */ route) => {
    lost.push(await (await forward(route)).json());
    await route.abort();
  };
  await page.route(url, lose, { times: 1 });
  return lost;
}

/** @param {Page} page */
async function seated(page) {
  return (await stateOf(world, page)).players.map(({ name, bot }) =>
    bot ? `${name} (bot)` : name,
  );
}

test("a game and a seat whose answers are lost are made once, and are held", async () => {
  const page = await world.open("");
  const lost = await loseAnswer(page, "**/v1/games");
  await page.getByLabel("Time for each roll").selectOption("300");
  await button(page, "Create game").click();
  await see(page, "Ends if no person rolls for 5 rounds");
  assert.equal((await stateOf(world, page)).id, lost[0].id);
  await loseAnswer(page, "**/players");
  await join(page, "Ann");
  await button(page, "Start game").click();
  await button(page, "Roll").click();
  await logged(page, 1);
  assert.deepEqual(await seated(page), ["Ann"]);
});

test("in the lobby a guest leaves, and the host removes a seat", async () => {
  const ann = await lobby(world, THREES, ["Ann"]);
  const guest = await world.open(ann.url(), PHONE);
  for (const name of ["Ben", "Cy/Di?"]) await join(guest, name);
  assert.equal(await button(guest, "Remove Ann").count(), 0);
  await button(guest, "Remove Ben").tap();
  await button(ann, "Remove Ben").waitFor({ state: "detached" });
  await button(ann, "Remove Cy/Di?").click();
  await see(guest, "Cy/Di? has no seat any more.");
  await guest.getByLabel("Your name").waitFor();
  assert.deepEqual(await seated(ann), ["Ann"]);
});

test("in play a bot takes over from whoever leaves, and the host ends the game", async () => {
  const ann = await lobby(world, THREES, ["Ann"]);
  const guest = await world.open(ann.url(), PHONE);
  for (const name of ["Ben", "Cy"]) await join(guest, name);
  await button(ann, "Start game").click();
  await button(guest, "Leave").tap();
  await inspect(guest, "leave");
  await button(guest, "Leave as Ben").tap();
  await see(ann, "A bot now plays for Ben.");
  await button(ann, "Leave or end").click();
  await inspect(ann, "leave");
  await button(ann, "Let a bot play for Cy").click();
  await see(guest, "Watching");
  await button(ann, "Roll").click();
  await logged(ann, 3);
  assert.deepEqual(await seated(ann), ["Ann", "Ben (bot)", "Cy (bot)"]);

  await button(ann, "Leave or end").click();
  await button(ann, "End the game for everyone").click();
  await see(guest, "The host ended the game.");
  const [{ id, host }] = await ann.evaluate(() => JSON.parse(localStorage["ladders.games"]));
  await world.server.call("DELETE", `/v1/games/${id}`, undefined, host);
  await see(guest, "There is no game at this link");
});

test("a timed game that nobody plays is stopped, and says why", async () => {
  const timed = { game: THREES, turn_seconds: 1, idle_rounds: 1 };
  const { id, host_token } = await world.server.call("POST", "/v1/games", timed);
  const page = await world.open(`#/game/${id}`);
  await join(page, "Ann");
  await world.server.call("POST", `/v1/games/${id}/start`, {}, host_token);
  await see(page, "The game was stopped, as nobody was rolling any more.");
});

test("the order of the seats is drawn on request", async () => {
  // Twelve seats come out as they went in once in 479 million draws.
  const names = [..."ABCDEFGHIJKL"];
  const page = await lobby(world, THREES, names);
  await page.getByLabel("Draw who goes first").check();
  await button(page, "Start game").click();
  await page.locator(".table").waitFor();
  const order = await seated(page);
  assert.notDeepEqual(order, names);
  assert.deepEqual(await page.locator(".standings .who bdi").allTextContents(), order);
});

test("a timed rematch waits for a player, whom its link gives their seat", async () => {
  const game = { ...THREES, jumps: [[3, 100]] };
  const { id, host_token } = await world.server.call("POST", "/v1/games", {
    game,
    turn_seconds: 300,
  });
  const ann = await world.open(`#/game/${id}`, PHONE);
  await join(ann, "Ann");
  const ben = await world.open(ann.url());
  await join(ben, "Ben");
  await world.server.call("POST", `/v1/games/${id}/start`, {}, host_token);
  await button(ann, "Roll").tap();
  await see(ann, "Ann wins!");
  await ann.goto("about:blank");

  await button(ben, "Rematch").click();
  await see(ben, "Ann has not joined the rematch yet.");
  assert.equal((await stateOf(world, ben)).seconds_left, null);
  await inspect(ben, "rematch-waits");
  await ann.goto(ben.url());
  await see(ann, "Your turn");
  await ben.getByRole("timer").waitFor();
  await button(ann, "Roll").tap();
  await see(ben, "Ann wins!");
});
