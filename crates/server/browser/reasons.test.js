// The page says why: the server's sentence for a roll, its rules, and its warnings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, join, lobby, logged, see, unfold } from "./support/steps.js";
import { World, inspect } from "./support/world.js";

const world = new World();
const THREES = { size: 30, dice: { weights: [0, 0, 1] }, rules: { overshoot: "allow" } };

/**
 * The log of Ann's and Ben's first rolls, oldest first.
 * @param {object} game
 * @param {number} rolls
 */
async function told(game, rolls) {
  const page = await lobby(world, game, ["Ann", "Ben"]);
  await button(page, "Start game").click();
  for (let number = 1; number <= rolls; number++) {
    await button(page, "Roll").click();
    await logged(page, number);
  }
  return (await page.locator(".log li > span:not(.badge)").allInnerTexts()).reverse();
}

test("the log names the rule that cost a turn, and what a blocked pawn needs", async () => {
  const house_rules = [
    { name: "queue", on: "rest", if: { cell: [3], rival: true }, then: { skip: 1 } },
    { name: "shove", on: "rest", if: { cell: [6] }, then: { rivals: { who: "here", go_to: 4 } } },
  ];
  const log = await told({ size: 7, dice: THREES.dice, house_rules }, 5);
  assert.match(log[1], /Queue: Ben loses/);
  assert.match(log[3], /needs exactly 1 to finish/);
  assert.match(log[4], /Shove: Ann goes back to 4/);
});

test("the log tells of a bump, and names the rule that earned another roll", async () => {
  const house_rules = [{ name: "ambush", on: "rest", if: { rival: true }, then: { again: true } }];
  const rules = { ...THREES.rules, collision: "bump" };
  const log = await told({ ...THREES, size: 6, rules, house_rules }, 2);
  assert.match(log[1], /Ambush: Ben earns a roll\. Ann is sent to the start \(bump/);
});

test("a goal before the last cell is told in the rules and in the log", async () => {
  const game = { format: 2, size: 7, goal: 5, jumps: [[6, 5]], dice: THREES.dice };
  const log = await told(game, 3);
  assert.match(log[2], /past the goal to 6, then slides down a snake to the goal/);
  const page = await lobby(world, game, ["Ann"]);
  await see(page, "Goal on cell 5");
  await see(page, "No roll past the last cell");
});

test("the page tells the server's sentence, and that the timer rolled", async () => {
  const { id, host_token } = await world.server.call("POST", "/v1/games", {
    game: { ...THREES, rules: { ...THREES.rules, entry: [3], extra_roll: [3] } },
    turn_seconds: 1,
  });
  const page = await world.open(`#/game/${id}`);
  await join(page, "Ann");
  await world.server.call("POST", `/v1/games/${id}/start`, {}, host_token);
  await logged(page, 1);
  const told = await page.locator('.log li[value="1"] > span:not(.badge)').innerText();
  assert.match(told, /^Ann rolls 3.*(again|another).* The time ran out, so the timer rolled\.$/i);
});

test("a server's own policy takes the place of the built-in rule's chip", async () => {
  const page = await world.open("");
  await see(page, "Exact roll to finish");
  const answer = await world.server.call("POST", "/v1/check", { size: 100 });
  answer.played.custom = [{ slot: "overshoot", name: "wrap around", sentence: "Start a new lap." }];
  await page.route("**/v1/check*", (route) => route.fulfill({ json: answer }));
  await button(page, "Create game").click();
  await see(page, "Nobody has joined yet.");
  await see(page, "Past the last cell: wrap around");
  await see(page, "Start a new lap.");
  assert.equal(await page.getByText("Exact roll to finish").count(), 0);
});

test("a warning names the page's control, and the lobby repeats it", async () => {
  const page = await world.open("");
  await unfold(page, "Dice and rules");
  await page.getByLabel("Dice", { exact: true }).fill("2");
  await page.keyboard.press("Tab");
  const warning = "with “Past the last cell” set to “Bounce back” every pawn would finish";
  await see(page, warning);
  await button(page, "Create game").click();
  await page.locator(".lobby").getByText(warning).waitFor();
  await inspect(page, "lobby-warning");
});
