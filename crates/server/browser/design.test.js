import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { BINARY } from "./support/server.js";
import { button, enter, hear, openFile, see, spot, unfold } from "./support/steps.js";
import { PHONE, World } from "./support/world.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const world = new World();

/** A coin that shows 1 or 2, on a board that is small enough to solve by hand. */
const COIN = { size: 4, dice: { sides: 2 }, rules: { overshoot: "allow" } };

/**
 * Waits for the page to show a mean.
 * @param {Page} page
 * @param {number} mean
 */
function seeMean(page, mean) {
  return page.locator(".headline").getByText(mean.toFixed(2), { exact: true }).waitFor();
}

/**
 * The mean that the command gives for a game file.
 * @param {string} input
 * @returns {number}
 */
function meanOf(input) {
  return JSON.parse(
    execFileSync(BINARY, ["analyze", "-", "--json", "--brief"], { input, encoding: "utf8" }),
  ).solo.turns.mean;
}

/** @param {BrowserContextOptions} [device] */
async function coinBoard(device) {
  const page = await world.open("#/design", device);
  await openFile(page, JSON.stringify(COIN));
  // From cells 3, 2, 1 and 0 the means are 1, 3/2, 9/4 and 23/8.
  await seeMean(page, 23 / 8);
  await page.locator(".board svg[viewBox='0 0 224 294']").waitFor();
  return page;
}

/**
 * @param {Page} page
 * @param {string} label
 */
async function download(page, label) {
  await button(page, "Download").click();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  await page.keyboard.press("Escape");
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

test("taps add, move and remove a jump, and each shows the right mean", async () => {
  const page = await coinBoard(PHONE);
  /** @param {number[]} cells */
  async function tap(...cells) {
    for (const cell of cells) await page.touchscreen.tap(...(await spot(world, page, 4, cell)));
  }
  await tap(1, 3);
  await seeMean(page, 1 + (1 + 3 / 2) / 2);
  await tap(3, 4);
  await seeMean(page, 1 + 3 / 2 / 2);
  await button(page, "Erase").tap();
  await tap(4);
  await seeMean(page, 23 / 8);
  await button(page, "Miss turn").tap();
  await tap(1);
  await seeMean(page, 23 / 8 + 1 / 2);
});

test("a drag and the keyboard edit too, and edits are undone across a reload", async () => {
  const page = await coinBoard();
  await page.mouse.move(...(await spot(world, page, 4, 3)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(world, page, 4, 2)), { steps: 3 });
  await page.mouse.up();
  // With a snake from 3 to 2, cell 2 takes 2 turns and cell 1 takes 3.
  await seeMean(page, 3.5);

  await page.getByRole("application").focus();
  for (const key of ["Enter", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await hear(page, "1: snake from 3 to 1");
  // Now a = 1 + (a + b) / 2 from cell 1, and b = 1 + a / 2 from cell 2: a = 6 and b = 4.
  await seeMean(page, 6);
  await page.keyboard.press("Delete");
  await seeMean(page, 23 / 8);

  await page.reload();
  await button(page, "Undo").click();
  await seeMean(page, 6);
  await page.keyboard.press("Control+z");
  await seeMean(page, 3.5);
  await button(page, "Redo").click();
  await seeMean(page, 6);
});

test("the classic board shows its known figures, its heat map, and a dead end with two dice", async () => {
  const page = await world.open("#/design");
  await seeMean(page, 39.2251);
  assert.deepEqual(await page.locator(".facts dd").allTextContents(), ["7", "22", "32", "72"]);
  assert.deepEqual(await page.locator(".seats strong").allTextContents(), ["50.8%", "49.2%"]);
  await page.getByRole("img", { name: "The likeliest is turn 22" }).waitFor();
  await page.getByRole("combobox", { name: "Players" }).selectOption("3");
  await see(page, "3rd seat");

  await button(page, "Heat map").click();
  await see(page, "Visits in a game");
  const visits = await page.locator(".heat text").allTextContents();
  assert.deepEqual([visits.length, visits[0], visits[99]], [100, "0.17", "1.00"]);

  await unfold(page, "Dice and rules");
  await enter(page, "Dice", "2");
  await see(page, "63.9% of lone pawns ever finish");
  await see(page, "cannot finish from cell 99");
  await page.locator(".mark-warning[data-cell='99']").waitFor();
});

test("a fault is shown at its cell, also after a reload, until it is removed", async () => {
  const page = await world.open("#/design");
  await unfold(page, "Snakes and ladders");
  await enter(page, "From", "33");
  await enter(page, "To", "62");
  await button(page, "Add").click();
  await page.locator(".mark-fault[data-cell='62']").waitFor();
  await page.reload();
  await page.locator(".mark-fault[data-cell='62']").waitFor();
  assert.ok(await button(page, "Play it").isDisabled());

  await page
    .locator(".notice")
    .getByRole("button", { name: "Remove the ladder from 33 to 62" })
    .click();
  await seeMean(page, 39.2251);
  assert.equal(await page.locator(".mark-fault").count(), 0);

  await unfold(page, "Board");
  await enter(page, "Cells", "50");
  await see(page, "Removed 11 pieces beyond cell 50");
  assert.equal(JSON.parse((await download(page, "Game file (JSON)")).text).jumps.length, 8);
});

test("a spreadsheet in UTF-16 opens, and a refused file changes nothing", async () => {
  const page = await world.open("#/design");
  await openFile(page, "size = 30\njumps = [[3, 9],\n  [9, 20]]");
  await see(page, /^Line \d: .*chain/);
  assert.doesNotMatch(await page.getByRole("dialog").innerText(), /--chains/);
  await seeMean(page, 39.2251);
  await page.getByLabel("Chains of jumps").selectOption("follow");
  await button(page, "Read it again").click();
  await seeMean(page, meanOf("size = 30\njumps = [[3, 20], [9, 20]]"));

  await openFile(page, Buffer.from("\ufefffrom\tto\r\n4\t14\r\n97\t7\r\n", "utf16le"));
  await see(page, "The file gives no size");
  await seeMean(page, meanOf("size = 100\njumps = [[4, 14], [97, 7]]"));
});

test("a generated board meets its target, and is downloaded and printed under its name", async () => {
  const page = await world.open("#/design");
  await unfold(page, "Board");
  await enter(page, "Name", "<b>Tom & Jerry</b>");
  await page.getByRole("heading", { name: "<b>Tom & Jerry</b>" }).waitFor();
  await unfold(page, "Generate");
  await enter(page, "Snakes", "95");
  await button(page, "Generate").click();
  await page.locator("form .notice.fault").waitFor();
  await enter(page, "Snakes", "8");
  await enter(page, "Mean turns", "25");
  await button(page, "Generate").click();
  await seeMean(page, 25);

  const { name, text } = await download(page, "Game file (TOML)");
  assert.equal(name, "b-tom-jerry-b.toml");
  assert.equal(meanOf(text).toFixed(2), "25.00");

  await page.evaluate(
    () => (window.print = () => void document.body.setAttribute("data-printed", "")),
  );
  await button(page, "Print").click();
  await page.locator("[data-printed]").waitFor();
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("main").isVisible(), false);
  const sheet = decodeURIComponent((await page.getByRole("img").getAttribute("src")) ?? "");
  assert.ok(sheet.includes("&lt;b&gt;Tom &amp; Jerry&lt;/b&gt;"));
  assert.equal(
    (await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g)?.length,
    1,
  );
});

test("an edit made while the server is down is kept, and has no figures until it is back", async () => {
  const page = await coinBoard();
  await world.server.kill();
  await unfold(page, "Board");
  await enter(page, "Cells", "3");
  await see(page, "The server cannot be reached");
  assert.equal(await page.locator(".headline").count(), 0);
  await world.server.start();
  await button(page, "Try again").click();
  await seeMean(page, 9 / 4);
});
