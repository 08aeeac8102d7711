// Coming to the table, what it shows, and going on to a rematch.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  boxOf,
  button,
  lobby,
  logged,
  see,
  stateOf,
  stopClock,
  tapAtOnce,
} from "./support/steps.js";
import { TALL_PHONE, World, inspect } from "./support/world.js";

/** @import { Page } from "playwright-core" */

const world = new World();

/** The first roll wins. */
const ONE_ROLL = { size: 100, jumps: [[3, 100]], dice: { weights: [0, 0, 1] } };

/**
 * Taps Roll as soon as it appears, with the clock stopped, and checks that this made no roll.
 * @param {Page} page
 */
async function tapRollInVain(page) {
  await tapAtOnce(button(page, "Roll"));
  await button(page, "Roll").press("Enter");
  await page.clock.resume();
  await button(page, "Roll").tap({ trial: true });
  assert.equal((await stateOf(world, page)).next_roll, 1);
}

test("a double tap on Start game, on the last roll or on Rematch does nothing more", async () => {
  const page = await lobby(world, ONE_ROLL, ["Ann"], TALL_PHONE);
  await button(page, "Start game").tap({ trial: true });
  await stopClock(page);
  await button(page, "Start game").tap();
  await tapRollInVain(page);

  await stopClock(page);
  await button(page, "Roll").tap();
  await tapAtOnce(button(page, "Rematch"));
  await page.clock.runFor(1000);
  await button(page, "Rematch").tap({ trial: true });
  assert.equal((await stateOf(world, page)).rematch, null);

  await button(page, "Rematch").tap();
  await tapRollInVain(page);
});

test("a double tap on Create game does nothing in the lobby", async () => {
  const page = await world.open("", TALL_PHONE);
  await button(page, "Create game").tap({ trial: true });
  await stopClock(page);
  await button(page, "Create game").tap();
  await tapAtOnce(button(page, "Add a bot"));
  await page.clock.resume();
  await button(page, "Add a bot").tap({ trial: true });
  assert.deepEqual((await stateOf(world, page)).players, []);
});

for (const cue of ["timer", "online"]) {
  test(`a game opened in an outage loads by itself: ${cue}`, async () => {
    const page = await lobby(world, "classic", ["Ann"]);
    await page.route("**/v1/games/*", (route) => route.abort());
    await stopClock(page);
    await page.reload();
    for (let steps = 0; !(await page.getByText("keeps trying").isVisible()); steps++) {
      assert.ok(steps < 1000);
      await page.clock.runFor(500);
      await page.waitForTimeout(50);
    }
    await page.unroute("**/v1/games/*");
    if (cue === "timer") await page.clock.resume();
    else await page.evaluate(() => dispatchEvent(new Event("online")));
    await button(page, "Start game").waitFor();
  });
}

test("a rematch is offered in sight, and is listed without a click", async () => {
  const page = await lobby(
    world,
    ONE_ROLL,
    ["Grandma Wilhelmina", "Mum", "Max", "Mia"],
    TALL_PHONE,
  );
  await button(page, "Start game").tap();
  await button(page, "Roll").tap();
  await button(page, "Rematch").tap({ trial: true });
  await stopClock(page);
  const [{ id, host }] = await page.evaluate(() => JSON.parse(localStorage["ladders.games"]));
  const next = await world.server.call("POST", `/v1/games/${id}/rematch`, {}, host);
  await page.locator("#toast", { hasText: "A rematch has begun." }).waitFor();
  const offer = await boxOf(button(page, "Join the rematch"));
  assert.ok(offer.y >= 0 && offer.bottom <= 740);
  await page.clock.resume();
  await inspect(page, "rematch");

  await page.getByRole("link", { name: "Play" }).click();
  const link = page.getByRole("navigation", { name: "Unfinished games" }).getByRole("link");
  assert.equal(await link.getAttribute("href"), `#/game/${next.id}`);
});

test("a board that scrolls opens with the pawns in view", async () => {
  const page = await lobby(world, { size: 1000 }, ["Ann"], TALL_PHONE);
  const seePawn = () =>
    page.waitForFunction(() => {
      const [pawn, board] = [".pawn-body", ".board"].map((it) =>
        document.querySelector(it)?.getBoundingClientRect(),
      );
      return (
        pawn &&
        board &&
        pawn.top >= board.top &&
        pawn.bottom <= board.bottom &&
        pawn.left >= board.left &&
        pawn.right <= board.right
      );
    });
  await button(page, "Start game").tap();
  await seePawn();
  await page.reload();
  await seePawn();
});

test("chances are left out when they are too rough, or too much work", async () => {
  const page = await lobby(world, "classic", ["Ann", "Ben"]);
  /** @param {number} error */
  const estimate = (error) => ({
    json: {
      next_roll: 1,
      method: "simulated",
      win: [0.6, 0.4],
      nobody_wins: 0,
      games: 600,
      win_standard_error: [0.01, error],
    },
  });
  /** @type {{status?: number, json: object}} */
  let answer = estimate(0.02);
  await page.route("**/chances", (route) => route.fulfill(answer));
  await button(page, "Start game").click();
  let rolls = 0;
  for (const useless of [estimate(0.021), { status: 422, json: { code: "too_much_work" } }]) {
    await see(page, "Estimated chance to win");
    assert.deepEqual(await page.locator(".chance").allTextContents(), ["60%", "40%"]);
    answer = useless;
    await button(page, "Roll").click();
    await logged(page, ++rolls);
    await page.getByText("Estimated chance").waitFor({ state: "detached" });
    assert.deepEqual(await page.locator(".chance").allTextContents(), ["", ""]);
    answer = estimate(0.02);
    await button(page, "Roll").click();
    await logged(page, ++rolls);
  }
});

test("pawns have two letters where initials clash", async () => {
  const names = ["Mum", "Max", "Mia", "Ann", "Player 1", "Player 2", "Jo", "Joe"];
  const letters = ["Mu", "Ma", "Mi", "A", "P1", "P2", "Jo", "Je"];
  const page = await lobby(world, "classic", names);
  await see(page, "Joe");
  assert.deepEqual(await page.locator(".roster .badge").allTextContents(), letters);
  await button(page, "Start game").click();
  await button(page, "Roll").click();
  await logged(page, 1);
  for (const where of [".pawn text", ".standings .badge"])
    assert.deepEqual(await page.locator(where).allTextContents(), letters);
  assert.equal(await page.locator(".log .badge").textContent(), "Mu");
  await inspect(page, "initials");
});
