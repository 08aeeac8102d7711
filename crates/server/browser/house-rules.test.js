// House rules, labels and quiz cards, made on the page with no code.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseCards } from "../web/js/house/cards.js";
import { toggled } from "../web/js/house/numbers.js";
import {
  boxOf,
  button,
  designOf,
  designer,
  enter,
  join,
  logged,
  see,
  spot,
  unfold,
} from "./support/steps.js";
import { DESKTOP, PHONE, World, inspect } from "./support/world.js";

/** @import { Locator, Page } from "playwright-core" */

const world = new World();

/** Every roll is a 2, so a lone pawn takes 10 turns. */
const TWOS = { size: 20, dice: { weights: [0, 1] }, rules: { overshoot: "allow" } };

/**
 * @param {Page} page
 * @param {number} mean
 */
function seeMean(page, mean) {
  return page
    .locator(".figures:not([aria-busy]) .headline")
    .getByText(mean.toFixed(2), { exact: true })
    .waitFor();
}

/**
 * @param {Page | Locator} within
 * @param {string} name
 */
function group(within, name) {
  return within.getByRole("group", { name, exact: true });
}

/** @param {Page} page */
async function ruleNames(page) {
  return (await designOf(page)).house_rules.map((/** @type {any} */ rule) => rule.name);
}

test("a ready rule gets its cells from the board, and the figures follow each edit", async () => {
  const page = await designer(world, TWOS, PHONE);
  await seeMean(page, 10);
  await unfold(page, "House rules");
  await button(page, "Lose turns").tap();
  await seeMean(page, 12);
  await enter(page, "lose turns:", "3");
  await seeMean(page, 13);
  await see(page, "13.00 turns on average, alone (was 12.00)");

  await button(page, "Pick").tap();
  await see(page, "Pick the cells for “lose turns”");
  for (const cell of [4, 6, 8, 6])
    await page.touchscreen.tap(...(await spot(world, page, 20, cell)));
  await seeMean(page, 16);
  assert.equal(await page.locator(".mark-picked").count(), 2);
  await inspect(page, "picking");
  await button(page, "Done").tap();
  assert.equal(await page.getByLabel("the cell is", { exact: true }).inputValue(), "4, 8");
  await page.locator(".rule-list li > p", { hasText: /4.*8.*3|4.*8.*three/ }).waitFor();

  await enter(page, "the cell is", "2 - 6, 12");
  await seeMean(page, 22);
  await button(page, "Undo").tap();
  await seeMean(page, 16);
  assert.equal(await page.getByLabel("the cell is", { exact: true }).inputValue(), "4, 8");
});

test("a rule is built from menus, which offer what its moment allows", async () => {
  const page = await designer(world, TWOS);
  await unfold(page, "House rules");
  await button(page, "Lose turns").click();
  const then = group(page, "Then…").getByRole("combobox", { name: "Add: Then" });
  assert.ok(!(await then.locator("option").allTextContents()).includes("move by"));
  await page.getByRole("combobox", { name: "When" }).selectOption("arrive");
  await then.selectOption({ label: "move by" });
  await enter(page, "move by", "4");
  await button(page, "Remove: lose turns:").click();
  await group(page, "Unless…").getByRole("combobox").selectOption({ label: "a rival is there" });
  await group(page, "Name…").getByRole("textbox").fill("<i>tailwind</i>");
  await page.keyboard.press("Tab");
  await seeMean(page, 8);
  assert.deepEqual((await designOf(page)).house_rules, [
    {
      name: "<i>tailwind</i>",
      on: "arrive",
      if: { cell: [10] },
      unless: { rival: true },
      then: { move_by: 4 },
    },
  ]);
  assert.equal(await page.locator("i").count(), 0);

  await enter(page, "the cell is", "10, 25");
  await page.locator(".rule-list .field-fault", { hasText: /tailwind.*25/ }).waitFor();
  await page.locator(".board img").waitFor();
});

test("rules are reordered and removed, and one that the form cannot show is kept whole", async () => {
  const outcomes = [
    [[1, 1], 1],
    [[1, 2], 3],
  ];
  const odd = { name: "odd dice", on: "throw", if: { cell: [2] }, then: { dice: { outcomes } } };
  const page = await designer(world, { ...TWOS, house_rules: [odd] });
  const [asRead] = (await designOf(page)).house_rules;
  await unfold(page, "House rules");
  await button(page, "Edit: odd dice").click();
  await see(page, "all of this is kept as it is");
  for (const ready of ["Move again", "Move again"]) await button(page, ready).click();
  await button(page, "Move down: odd dice").click();
  assert.deepEqual(await ruleNames(page), ["move again", "odd dice", "move again 2"]);
  await button(page, "Remove: move again").click();
  await button(page, "Remove: move again 2").click();
  assert.deepEqual((await designOf(page)).house_rules, [asRead]);
  await button(page, "Remove: odd dice").click();
  await seeMean(page, 10);
  assert.ok(!("house_rules" in (await designOf(page))));
});

test("quiz cards are pasted from a spreadsheet, and a slip is named", async () => {
  const page = await designer(world, TWOS);
  await unfold(page, "House rules");
  await button(page, "Quiz").click();
  await see(page, "7 against 3 is 7 times in 10");
  const cards = page.getByRole("textbox", { name: "show quiz cards" });
  await cards.fill("Question\tAnswer\nCapital of Peru?\tLima\n7 × 8\n");
  await button(page, "Play it").click();
  await page.locator("#toast", { hasText: "“7 × 8” has no answer" }).waitFor();
  await cards.fill("Question\tAnswer\nCapital of Peru?\tLima\n7 × 8\t56\n");
  await page.keyboard.press("Tab");
  assert.deepEqual((await designOf(page)).house_rules[0].then.cards, [
    { question: "Capital of Peru?", answer: "Lima" },
    { question: "7 × 8", answer: "56" },
  ]);
  // Three in ten go back from 10 to 7, and then need 7 turns in place of 5.
  await seeMean(page, 10 + 0.3 * 2);
});

test("a quiz that was just made is played against a bot", async () => {
  const page = await designer(world, TWOS, PHONE);
  await unfold(page, "House rules");
  await button(page, "Quiz").tap();
  const { y, bottom } = await boxOf(page.getByLabel("the question is", { exact: true }));
  assert.ok(y >= 72 && bottom <= 680, `the new rule's question is from ${y} to ${bottom}`);
  await enter(page, "the cell is", "4");
  await page.getByRole("textbox", { name: "show quiz cards" }).fill("Capital of Peru? | Lima");
  for (const name of ["Play it", "Create game"]) await button(page, name).tap();
  await join(page, "Ann");
  await button(page, "Add a bot").tap();
  await see(page, "Robo");
  for (const name of ["Start game", "Roll", "Roll"]) await button(page, name).tap();
  await see(page, "Capital of Peru?");
  await button(page, "Wrong").tap();
  await logged(page, 4);
  assert.match(await page.locator('.log li[value="3"]').innerText(), /Wrong.*back to 1\./s);
  assert.match(await page.locator('.log li[value="4"]').innerText(), /Robo.*(Right|Wrong)/s);
});

test("a counter is declared, and a rule can then change it", async () => {
  const page = await designer(world, TWOS);
  await unfold(page, "House rules");
  await button(page, "Lose turns").click();
  await unfold(page, "Counters");
  await page.getByLabel("New counter").fill("naps");
  await button(page, "Add the counter").click();
  await page
    .getByRole("combobox", { name: "Add: Then" })
    .selectOption({ label: "add to a counter" });
  await page.locator(".rule-list li > p", { hasText: "naps" }).waitFor();
  const { counters, house_rules } = await designOf(page);
  assert.deepEqual([counters, house_rules[0].then.add], [{ naps: { max: 1 } }, { naps: 1 }]);
});

test("cards are read as spreadsheets copy them, and as people type them", () => {
  const text =
    '"Say ""hi""\nin French"\tSalut\t\n\n"Hamlet"\t"Who?" he asks\n|-3|\t3\n2+2|4\na | b';
  assert.deepEqual(parseCards(text).map(Object.values), [
    ['Say "hi" in French', "Salut"],
    ['"Hamlet"', '"Who?" he asks'],
    ["|-3|", "3"],
    ["2+2", "4"],
    ["a", "b"],
  ]);
  assert.throws(() => parseCards("1\tWho?\tMe"), /more than two columns/);
});

test("a pick splits a range, and leaves the other cells alone", () => {
  assert.deepEqual(toggled([2, "5-9"], 6), [2, 5, "7-9"]);
  assert.deepEqual(toggled([2, "5-9"], 3), [2, 3, "5-9"]);
});

test("a label is written on a cell, drawn, changed and erased", async () => {
  const page = await designer(world, TWOS, PHONE);
  await seeMean(page, 10);
  await button(page, "Label").tap();
  await page.touchscreen.tap(...(await spot(world, page, 20, 7)));
  await page.getByRole("dialog").getByLabel("Label").fill("Swamp");
  await inspect(page, "label");
  await button(page, "Save").tap();
  await page.locator(".board img[src*='Swamp']").waitFor();
  await unfold(page, "Labels");
  await enter(page, "label 7", "Bog");
  await page.locator(".board img[src*='Bog']").waitFor();
  await inspect(page, "labels");
  await button(page, "Erase").tap();
  await page.touchscreen.tap(...(await spot(world, page, 20, 7)));
  await page.locator(".board img:not([src*='Bog'])").waitFor();
  assert.equal((await designOf(page)).labels, undefined);
});

for (const device of [PHONE, DESKTOP]) {
  test(`every ready rule is sound, and its form fits ${device.viewport?.width} pixels`, async () => {
    const page = await designer(world, { size: 36, jumps: [[30, 8]] }, device);
    await unfold(page, "House rules");
    const { house_rules } = await world.server.call("GET", "/v1/presets");
    for (const { label } of house_rules) await button(page, label).click();
    await page.locator(".rule-list li:nth-child(6):not([data-untold])").waitFor();
    assert.deepEqual(await page.locator(".notices .notice").allTextContents(), []);
    await see(page, "That is with the best choices. Choosing at random takes");
    await see(page, /^Use your shield\?/);
    await unfold(page, "Counters");
    await inspect(page, "rule-wheel");
    for (const name of ["quiz", "shield"]) {
      await button(page, `Edit: ${name}`).click();
      await inspect(page, `rule-${name}`);
    }
  });
}
