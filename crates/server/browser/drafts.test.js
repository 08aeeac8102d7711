// The designer shows what the user has, and loses none of it.

import assert from "node:assert/strict";
import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { holdBack } from "./support/network.js";
import {
  boxOf,
  button,
  designOf,
  designer,
  doubleTap,
  enter,
  openFile,
  see,
  spot,
  unfold,
} from "./support/steps.js";
import { PHONE, World, inspect } from "./support/world.js";

/** @import { Page } from "playwright-core" */

const world = new World();

/**
 * Waits for the board's picture to be that of `game`.
 * @param {Page} page
 * @param {object} game
 */
async function seePictureOf(page, game) {
  const { svg } = await world.server.call("POST", "/v1/pictures/board", { game });
  await page.waitForFunction(
    (address) => document.querySelector(".board img")?.getAttribute("src") === address,
    `data:image/svg+xml,${encodeURIComponent(svg)}`,
  );
}

test("a design with faults is drawn as it is, without what is at fault", async () => {
  const page = await world.open("#/design");
  await unfold(page, "Board");
  await enter(page, "Cells", "64");
  await page.locator(".mark-fault[data-cell='64']").waitFor();
  /** @type {number[][]} */
  let jumps = (await designOf(page)).jumps.filter((/** @type {number[]} */ [from]) => from !== 64);
  await seePictureOf(page, { size: 64, jumps });
  assert.equal(await page.locator(".mark-sketch").count(), 1);

  await unfold(page, "Dice and rules");
  await enter(page, "Sides", "999");
  await button(page, "Erase").click();
  await page.mouse.click(...(await spot(world, page, 64, 16)));
  jumps = jumps.filter(([from]) => from !== 16);
  await seePictureOf(page, { size: 64, jumps });
});

test("a file that was mended on disk is asked for again, and keeps the size typed for it", async () => {
  const page = await world.open("#/design");
  const path = join(world.server.folder, "mended.txt");
  writeFileSync(path, "4,14\n17,l\n");
  utimesSync(path, 0, 1e9);
  await button(page, "Open").click();
  await page.locator("[type=file]").setInputFiles(path);
  await see(page, "Line 2");
  await page.getByRole("dialog").getByLabel("Cells").fill("40");
  writeFileSync(path, "4,14\n17,7\n");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Read it again").click(),
  ]);
  await see(page, "The file has changed since you chose it");
  await chooser.setFiles(path);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  const { size, jumps } = await designOf(page);
  assert.deepEqual([size, String(jumps)], [40, "4,14,17,7"]);
});

test("a size typed for a refused file does not resize the next, whose warnings are shown", async () => {
  const page = await world.open("#/design");
  await openFile(page, "4,14\n17,l\n");
  await see(page, "Line 2");
  await page.getByRole("dialog").getByLabel("Cells").fill("40");
  await openFile(page, "size: 30\nalpha,beta\n4,14\n17,7\n");
  await page.locator(".notices .warning", { hasText: "alpha" }).waitFor();
  assert.equal((await designOf(page)).size, 30);
});

test("a goal before the last cell is kept, until the board is too small for it", async () => {
  const page = await designer(world, { format: 2, size: 30, goal: 26, jumps: [[30, 12]] });
  await unfold(page, "Board");
  await enter(page, "Cells", "32");
  const { size, goal } = await designOf(page);
  assert.deepEqual([size, goal], [32, 26]);
  await enter(page, "Cells", "20");
  await see(page, "The goal is now the last cell.");
  assert.equal((await designOf(page)).goal, undefined);
});

test("a double tap removes one jump, and the button of a chain says which", async () => {
  const jumps = [3, 5, 7, 9].map((from) => [from, from + 10]);
  const page = await designer(world, { size: 30, jumps }, PHONE);
  await unfold(page, "Snakes and ladders");
  await doubleTap(button(page, "Remove the ladder from 3 to 13"), () => see(page, "3 ladders"));
  assert.deepEqual((await designOf(page)).jumps, jumps.slice(1));

  for (const from of ["15", "17"]) {
    await enter(page, "From", from);
    await enter(page, "To", "25");
    await button(page, "Add").tap();
  }
  const removers = page.locator(".notices .button");
  await removers.nth(1).waitFor();
  assert.equal(await removers.first().innerText(), "Remove the ladder from 5 to 15");
  await doubleTap(removers.first(), () => removers.nth(1).waitFor({ state: "detached" }));
  assert.equal((await designOf(page)).jumps.length, 4);
});

test("a name that was just typed survives a tap on the board", async () => {
  const page = await designer(world, { size: 30 }, PHONE);
  await seePictureOf(page, { size: 30 });
  await button(page, "Miss turn").tap();
  await unfold(page, "Board");
  await page.getByLabel("Name", { exact: true }).fill("Picnic");
  await page.touchscreen.tap(...(await spot(world, page, 30, 9)));
  await page.getByRole("heading", { name: "Picnic" }).waitFor();
  assert.deepEqual((await designOf(page)).rules.skip_cells, [9]);
});

test("a field's fault is shown in sight, and goes when it is mended", async () => {
  const page = await world.open("#/design", PHONE);
  await unfold(page, "Dice and rules");
  await enter(page, "Sides", "999");
  const fault = page.locator(".field-fault", { hasText: "999" });
  const { y, bottom } = await boxOf(fault);
  assert.ok(y >= 72 && bottom <= 680, `it is from ${y} to ${bottom}`);
  await enter(page, "Sides", "8");
  await fault.waitFor({ state: "detached" });
});

test("the old mean fades while the server hangs", async () => {
  const page = await world.open("#/design", PHONE);
  await see(page, "39.23");
  const { made } = await holdBack(page, "**/v1/check*");
  await unfold(page, "Dice and rules");
  await enter(page, "Sides", "8");
  /** @param {string} opacity */
  const seeGlanceAt = (opacity) =>
    page.waitForFunction((opacity) => {
      const glance = document.querySelector(".glance");
      return glance && getComputedStyle(glance).opacity === opacity;
    }, opacity);
  await seeGlanceAt("0.4");
  await (await made).continue();
  await seeGlanceAt("1");
});

for (const size of [30, 36]) {
  test(`Generate fits ${size} cells with nothing typed`, async () => {
    const page = await designer(world, { size });
    await unfold(page, "Generate");
    await button(page, "Generate").click();
    await see(page, "Found a board of");
    assert.ok((await designOf(page)).jumps.length >= 4);
  });
}

test("Generate takes the nearest board where none is closer", async () => {
  // With no jumps to place there is one board, and the target misses its mean by 0.006.
  const page = await designer(world, { size: 12 });
  await unfold(page, "Generate");
  await enter(page, "Snakes", "0");
  await enter(page, "Ladders", "0");
  const { solo } = await world.server.call("POST", "/v1/analysis", { game: { size: 12 } });
  await enter(page, "Mean turns", String(solo.turns.mean + 0.006));
  await button(page, "Generate").click();
  await see(page, `Found a board of ${solo.turns.mean.toFixed(2)} turns`);
});

test("Generate keeps the jumps that are ticked", async () => {
  const jumps = [
    [3, 16],
    [33, 8],
  ];
  const page = await designer(world, { size: 36, jumps }, PHONE);
  await unfold(page, "Generate");
  await page.getByLabel("Keep the snake from 33 to 8").check();
  await button(page, "Generate").tap();
  await see(page, "Found a board of");
  assert.ok((await designOf(page)).jumps.map(String).includes("33,8"));
  assert.ok(await page.getByLabel("Keep the snake from 33 to 8").isChecked());
  await inspect(page, "generate");
});
