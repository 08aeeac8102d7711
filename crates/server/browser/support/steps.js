// What a user does on the page, and what they see there.

import assert from "node:assert/strict";

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @import { Picture } from "../../web/js/types.js" */
/** @import { World } from "./world.js" */

/**
 * @param {Page} page
 * @param {string} name
 */
export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/**
 * Waits for text to be on show.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export function see(page, text) {
  return page
    .locator("main, dialog, #toast")
    .getByText(text)
    .filter({ visible: true })
    .first()
    .waitFor();
}

/**
 * Waits for text to be given to a screen reader.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export function hear(page, text) {
  return page.locator("#announcer").getByText(text).first().waitFor({ state: "attached" });
}

/**
 * Types a value into a field, and leaves the field.
 * @param {Page} page
 * @param {string} label
 * @param {string} value
 */
export async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).and(page.locator("input")).fill(value);
  await page.keyboard.press("Tab");
}

/**
 * @param {Page} page
 * @param {string} title
 */
export function unfold(page, title) {
  return page.locator("summary", { hasText: title }).click();
}

/**
 * Gives the designer a file.
 * @param {Page} page
 * @param {string | Buffer} content
 */
export async function openFile(page, content) {
  if (!(await page.getByRole("dialog").isVisible())) await button(page, "Open").click();
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "board", mimeType: "text/plain", buffer: Buffer.from(content) });
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function join(page, name) {
  await page.getByRole("textbox", { name: /Your name|Another player/ }).fill(name);
  await button(page, "Join").click();
  await page.locator(".roster li", { hasText: name }).locator(".tag").waitFor();
}

/**
 * Makes a game of the designer's board, as its host, and stops in the lobby.
 * @param {Page} page
 * @param {object} game
 * @param {string} [timer]
 */
export async function host(page, game, timer = "No timer") {
  await openFile(page, JSON.stringify(game));
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await button(page, "Play it").click();
  await page.getByLabel("Time for each roll").selectOption({ label: timer });
  await button(page, "Create game").click();
  await see(page, "Nobody has joined yet.");
}

/**
 * The lobby of a new game, on its host's device, with a seat there for each of `names`.
 * @param {World} world
 * @param {object | string} game
 * @param {string[]} names
 * @param {BrowserContextOptions} [device]
 */
export async function lobby(world, game, names, device) {
  const { id, host_token } = await world.server.call("POST", "/v1/games", { game });
  const players = [];
  for (const name of names)
    players.push([
      name,
      (await world.server.call("POST", `/v1/games/${id}/players`, { name })).token,
    ]);
  const page = await world.open(`#/game/${id}`, device);
  await page.evaluate((held) => localStorage.setItem("ladders.games", JSON.stringify([held])), {
    id,
    title: "Test",
    host: host_token,
    players,
  });
  // Installed before the page sets its timers, so that `stopClock` stops them all.
  await page.clock.install();
  await page.reload();
  return page;
}

/**
 * Where an element is in the window.
 * @param {Locator} locator
 */
export async function boxOf(locator) {
  await locator.waitFor();
  const box = await locator.boundingBox();
  assert.ok(box);
  return { ...box, right: box.x + box.width, bottom: box.y + box.height };
}

/**
 * Taps the middle of an element at once, without waiting for it to be ready.
 * @param {Locator} locator
 */
export async function tapAtOnce(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await boxOf(locator);
  await locator.page().touchscreen.tap(x + width / 2, y + height / 2);
}

/**
 * Stops the page's timers, so that no time passes between two steps however slow the machine is.
 * @param {Page} page
 */
export async function stopClock(page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 3_600_000);
  // The leap looks like a dead connection, and the timer that would mend it has stopped.
  await page.evaluate(() => dispatchEvent(new Event("online")));
}

/**
 * The server's state of the game that a page shows.
 * @param {World} world
 * @param {Page} page
 * @returns {Promise<import("../../web/js/types.js").State>}
 */
export function stateOf(world, page) {
  return world.server.call("GET", `/v1/games/${page.url().split("/").at(-1)}`);
}

/**
 * Waits for a roll to be in the log.
 * @param {Page} page
 * @param {number} number
 */
export function logged(page, number) {
  return page.locator(`.log li[value="${number}"]`).waitFor();
}

/**
 * The cell of each pawn on the board.
 * @param {Page} page
 */
export function pawns(page) {
  return page
    .locator(".pawn")
    .evaluateAll((pawns) =>
      Object.fromEntries(pawns.map(({ dataset }) => [dataset.player, Number(dataset.cell)])),
    );
}

/**
 * Where a cell of a board of `size` cells is in the window.
 * @param {World} world
 * @param {Page} page
 * @param {number} size
 * @param {number} cell
 * @returns {Promise<[number, number]>}
 */
export async function spot(world, page, size, cell) {
  /** @type {Picture} */
  const { centres, width } = await world.server.call("POST", "/v1/pictures/board", {
    game: { size },
  });
  await page.locator(".board").scrollIntoViewIfNeeded();
  const [box, centre] = [await page.locator(".board-canvas").boundingBox(), centres[cell]];
  assert.ok(box && centre);
  return [box.x + (centre[0] * box.width) / width, box.y + (centre[1] * box.width) / width];
}

/**
 * Taps one spot twice with no time between, whatever has come under it, once `done` shows that
 * the first tap has acted. The page needs a clock from `page.clock.install`.
 * @param {Locator} locator
 * @param {() => Promise<unknown>} done
 */
export async function doubleTap(locator, done) {
  const page = locator.page();
  await locator.tap({ trial: true });
  await stopClock(page);
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await boxOf(locator);
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await done();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.clock.resume();
  await page.locator("[data-settling], [data-busy]").first().waitFor({ state: "detached" });
}

/**
 * The designer, with `game` open in it.
 * @param {World} world
 * @param {object} game
 * @param {BrowserContextOptions} [device]
 */
export async function designer(world, game, device) {
  const page = await world.open("#/design", device);
  await page.clock.install();
  await openFile(page, JSON.stringify(game));
  await page.getByRole("dialog").waitFor({ state: "detached" });
  return page;
}

/**
 * The design that a page holds.
 * @param {Page} page
 * @returns {Promise<any>}
 */
export function designOf(page) {
  return page.evaluate(() => {
    const { versions, at } = JSON.parse(localStorage["ladders.design"]);
    return versions[at];
  });
}

/**
 * Notes the cells that each animation of a pawn passes.
 * @param {World} world
 * @param {Page} page
 * @param {object} game
 * @returns {Promise<() => Promise<number[][]>>}
 */
export async function watchPawns(world, page, game) {
  const { centres } = await world.server.call("POST", "/v1/pictures/board", { game });
  const trips = await page.evaluateHandle(() => {
    /** @type {number[][][]} */
    const trips = [];
    const { animate } = Element.prototype;
    /**
     * @param {Keyframe[]} frames
     * @param {KeyframeAnimationOptions} options
     */
    Element.prototype.animate = function (frames, options) {
      const matrices = frames.map(({ transform }) => new DOMMatrix(String(transform)));
      if (this.matches(".pawn"))
        trips.push(matrices.map(({ e, f }) => [Math.round(e), Math.round(f)]));
      return animate.call(this, frames, options);
    };
    return trips;
  });
  const cellAt = (/** @type {number[]} */ point) => centres.map(String).indexOf(String(point));
  return async () =>
    (await trips.jsonValue()).map((trip) => trip.map(cellAt).filter((cell) => cell >= 0));
}
