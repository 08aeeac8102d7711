// Tabs of one browser share its design and its seats.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, enter, join, lobby, see, unfold } from "./support/steps.js";
import { World } from "./support/world.js";

/** @import { Page } from "playwright-core" */

const world = new World();

/**
 * @param {Page} page
 * @param {string} from
 * @param {string} to
 */
async function addJump(page, from, to) {
  await enter(page, "From", from);
  await enter(page, "To", to);
  await button(page, "Add").click();
}

/**
 * Adds two ladders to the classic nine in another tab, and closes that tab.
 * @param {Page} page
 */
async function editElsewhere(page) {
  await unfold(page, "Snakes and ladders");
  const other = await world.openTab(page.context(), "#/design");
  await unfold(other, "Snakes and ladders");
  await addJump(other, "3", "25");
  await addJump(other, "5", "45");
  await see(other, "11 ladders");
  await page.waitForFunction(() => localStorage.getItem("ladders.design")?.includes("[5,45]"));
  await other.close();
}

test("a designer tab follows the edits of another, and can undo them", async () => {
  const page = await world.open("#/design");
  await editElsewhere(page);
  await see(page, "11 ladders");
  await button(page, "Undo").click();
  await see(page, "10 ladders");
});

test("a tab that missed those edits loses none, by a reconnection or by an edit", async () => {
  const page = await world.open("#/design");
  await page.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await page.reload();
  await editElsewhere(page);
  await Promise.all([
    page.waitForRequest("**/v1/analysis"),
    page.evaluate(() => dispatchEvent(new Event("online"))),
  ]);
  await addJump(page, "7", "27");
  await page.reload();
  await unfold(page, "Snakes and ladders");
  for (const ladders of [12, 11, 10]) {
    await see(page, `${ladders} ladders`);
    await button(page, "Undo").click();
  }
  await see(page, "9 ladders");
});

test("seats taken in two tabs are all kept", async () => {
  const page = await lobby(world, "classic", ["Ann"]);
  const other = await world.openTab(page.context(), page.url());
  await join(other, "Ben");
  await page.waitForFunction(() => localStorage.getItem("ladders.games")?.includes('"Ben"'));
  await join(page, "Cy");
  await page.reload();
  await see(page, "Cy");
  assert.deepEqual(await page.locator(".roster .tag").allTextContents(), ["here", "here", "here"]);
});
