// House rules at the table: questions, cards, counters, hops and sounds.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, hear, join, lobby, logged, pawns, see, watchPawns } from "./support/steps.js";
import { DESKTOP, PHONE, World, inspect } from "./support/world.js";

const world = new World();
const THREES = { size: 30, dice: { weights: [0, 0, 1] }, rules: { overshoot: "allow" } };

const SHIELD = {
  ...THREES,
  jumps: [[6, 1]],
  counters: { shields: { max: 1, start: 1 }, storms: { max: 3, shared: true } },
  house_rules: [
    {
      name: "shield",
      on: "arrive",
      if: { jump: "snake", counters: { shields: [1] } },
      then: {
        question: "Use your shield?",
        choose: [
          { label: "Use it", ignore_jump: true, add: { shields: -1 } },
          { label: "Keep it" },
        ],
      },
    },
  ],
};

const QUIZ = {
  ...THREES,
  labels: { 3: "Quiz" },
  house_rules: [
    {
      name: "quiz",
      on: "rest",
      if: { cell: [3] },
      then: {
        question: "Did you get it right?",
        ask: [{ label: "Right" }, { label: "Wrong", skip: 2 }],
        cards: [
          { question: "7 × 8", answer: "56" },
          { question: "<b>6 × 9</b>", answer: "54" },
        ],
      },
    },
  ],
};

/**
 * A game that has started, with Ann on a desktop and Ben on a phone.
 * @param {object} game
 */
async function annAndBen(game) {
  const ann = await lobby(world, game, ["Ann"]);
  const ben = await world.open(ann.url(), PHONE);
  await join(ben, "Ben");
  await inspect(ben, "lobby-guest");
  await inspect(ann, "lobby-host");
  await button(ann, "Start game").click();
  return [ann, ben];
}

test("a choice goes to its player, is seen by all, and has a hint", async () => {
  const [ann, ben] = await annAndBen(SHIELD);
  for (const page of [ann, ben, ann]) await button(page, "Roll").click();
  await see(ben, "Waiting for Ann to answer.");
  await see(ben, "Use your shield?");
  assert.equal(await button(ben, "Use it").count(), 0);
  assert.deepEqual(await pawns(ben), { Ann: 6, Ben: 3 });
  assert.deepEqual(await ben.locator(".standings .cell").allTextContents(), ["on 6", "on 3"]);
  await inspect(ben, "question-watched");

  await ann.reload();
  await button(ann, "Hint").click();
  // She leads by a turn, and the snake would cost her two.
  await hear(ann, "Use it: 100.0% to win. Keep it: 0.0% to win.");
  assert.ok(await button(ann, "Roll").isDisabled());
  await inspect(ann, "question-choice");
  await button(ann, "Use it").click();
  await logged(ben, 3);
  await ben.locator(".log li", { hasText: "Use it" }).waitFor();
  await see(ben, "shields: 0");
  const tags = await ben.locator(".standings .tags .tag").allTextContents();
  assert.deepEqual(tags, ["shields: 0", "shields: 1", "storms: 0"]);
  await ben.locator(".tags", { hasText: "Shared by all" }).getByText("storms").waitFor();

  await button(ben, "Roll").tap();
  await button(ben, "Hint").tap();
  await ben.locator(".worth").first().waitFor();
  await inspect(ben, "question-choice");
  await button(ben, "Keep it").tap();
  await logged(ann, 4);
  assert.deepEqual(await pawns(ann), { Ann: 6, Ben: 1 });
});

test("a lone player's hint gives the turns still to go", async () => {
  const page = await lobby(world, SHIELD, ["Ann"]);
  for (const name of ["Start game", "Roll", "Roll", "Hint"]) await button(page, name).click();
  // This turn counts, and then 8 more from cell 6 or 10 more from cell 1.
  await hear(page, "Use it: 9.0 turns to go. Keep it: 11.0 turns to go.");
});

test("a quiz card is seen by all, its answer on request, and lost turns are shown", async () => {
  const [ann, ben] = await annAndBen(QUIZ);
  await button(ann, "Roll").click();
  await see(ben, "7 × 8");
  assert.equal(await ben.locator(".answer").textContent(), "");
  await button(ben, "Show the answer").tap();
  await ben.locator(".answer", { hasText: "56" }).waitFor();
  await inspect(ann, "question-card");
  await button(ann, "Right").click();

  await button(ben, "Roll").tap();
  await see(ben, "<b>6 × 9</b>");
  await inspect(ben, "question-card");
  await button(ben, "Wrong").tap();
  await ann.locator(".standings li", { hasText: "Ben" }).getByText("misses 2 turns").waitFor();
  await button(ann, "Roll").click();
  await see(ben, "misses 1 turn");
  for (const page of [ann, ben]) await inspect(page, "turns-owed");
});

test("each hop of a roll is animated, a rival's too", async () => {
  const house_rules = [
    { name: "goose", on: "arrive", if: { cell: [3, 6] }, then: { move_again: true } },
    { name: "shove", on: "rest", if: { cell: [20] }, then: { rivals: { who: "all", go_to: 5 } } },
  ];
  const game = { ...THREES, jumps: [[9, 20]], house_rules };
  const moving = { ...DESKTOP, reducedMotion: /** @type {const} */ ("no-preference") };
  const page = await lobby(world, game, ["Ann", "Ben"], moving);
  await button(page, "Start game").click();
  const trips = await watchPawns(world, page, game);
  await button(page, "Roll").click();
  await logged(page, 1);
  assert.deepEqual(await trips(), [
    [0, 1, 2, 3],
    [3, 4, 5, 6],
    [6, 7, 8, 9],
    [9, 20],
    [0, 5],
  ]);
  assert.match(await page.locator(".log li").innerText(), /goose.*shove/is);
});

test("sounds are off until they are switched on", async () => {
  const page = await lobby(world, THREES, ["Ann"]);
  const tones = await page.evaluateHandle(() => {
    const tones = { count: 0 };
    OscillatorNode.prototype.start = () => void tones.count++;
    OscillatorNode.prototype.stop = () => {};
    return tones;
  });
  await button(page, "Start game").click();
  await button(page, "Roll").click();
  await logged(page, 1);
  assert.equal((await tones.jsonValue()).count, 0);
  await button(page, "Sounds").click();
  await page.waitForFunction((tones) => tones.count > 0, tones);
  const before = (await tones.jsonValue()).count;
  await button(page, "Roll").click();
  await logged(page, 2);
  assert.ok((await tones.jsonValue()).count > before);
});
