// Every screen, on a phone and on a desktop, in light and in dark: it fits, and axe-core passes it.

import { test } from "node:test";
import { button, enter, host, join, logged, openFile, see, unfold } from "./support/steps.js";
import { DESKTOP, PHONE, World, inspect } from "./support/world.js";

const world = new World();

/** Every roll is a 3, so the first seat wins with the fifth. */
const SHORT_GAME = {
  name: "Rainy Sunday",
  size: 36,
  jumps: [
    [3, 16],
    [19, 8],
    [11, 36],
    [33, 21],
    [7, 24],
  ],
  dice: { weights: [0, 0, 1] },
  rules: { collision: "share" },
};

/** @type {[string, import("playwright-core").BrowserContextOptions][]} */
const DEVICES = [
  ["light", PHONE],
  ["light", DESKTOP],
  ["dark", { ...PHONE, colorScheme: "dark" }],
];

for (const [scheme, device] of DEVICES) {
  const where = `at ${device.viewport?.width} pixels in ${scheme}`;

  test(`the screens of a game ${where}`, async () => {
    const page = await world.open("", device);
    await page.locator(".board-card:last-child .drawn").waitFor();
    await inspect(page, `${scheme}-home`);
    await page.getByRole("radio", { name: /^Sixes/ }).check();
    await unfold(page, "Dice and rules");
    await inspect(page, `${scheme}-home-rules`);

    await page.getByRole("radio", { name: /^Party/ }).check();
    await page.getByLabel("Time for each roll").selectOption("300");
    await button(page, "Create game").click();
    for (const name of ["Amara", "<b>Tom & Jerry</b>", "W".repeat(64)]) await join(page, name);
    await button(page, "Add a bot").click();
    await see(page, "Robo");
    await inspect(page, `${scheme}-lobby`);

    await button(page, "Start game").click();
    for (const number of [1, 2]) {
      await button(page, "Roll").click();
      await logged(page, number);
    }
    await see(page, "to win");
    await inspect(page, `${scheme}-table`);
    await button(page, "Share").click();
    await inspect(page, `${scheme}-share`);

    await page.goto(`${world.address}#/game/nothing`);
    await see(page, "There is no game at this link");
    await inspect(page, `${scheme}-missing`);
  });

  test(`the end of a game ${where}`, async () => {
    const page = await world.open("#/design", device);
    await host(page, SHORT_GAME);
    for (const name of ["Amara", "Ben"]) await join(page, name);
    await button(page, "Start game").click();
    for (let number = 1; number <= 5; number++) await button(page, "Roll").click();
    await see(page, "wins!");
    await inspect(page, `${scheme}-result`);
  });

  test(`the designer ${where}`, async () => {
    const page = await world.open("#/design", device);
    await see(page, "39.23");
    await inspect(page, `${scheme}-design`);

    await button(page, "Heat map").click();
    await see(page, "Visits in a game");
    for (const title of ["Dice and rules", "Board", "Snakes and ladders", "Generate"])
      await unfold(page, title);
    await enter(page, "Dice", "2");
    await see(page, "of lone pawns ever finish");
    await inspect(page, `${scheme}-design-heat`);

    await button(page, "Heat map").click();
    await enter(page, "From", "33");
    await enter(page, "To", "62");
    await button(page, "Add").click();
    await see(page, "chain");
    await inspect(page, `${scheme}-design-fault`);

    await openFile(page, "size = 100\njumps = [[4, 14], [96, 104]]");
    await see(page, "off the board");
    await inspect(page, `${scheme}-open`);
  });
}
