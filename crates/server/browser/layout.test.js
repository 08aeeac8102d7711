// Text is not cut, covered or pushed out, and nothing jumps.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boxOf, button, enter, lobby, openFile, see, stopClock, unfold } from "./support/steps.js";
import { DESKTOP, TALL_PHONE, World, inspect } from "./support/world.js";

const world = new World();

test("a phone has room for names in the standings, and for the word “turn”", async () => {
  const names = ["Grandma Wilhelmina the Second", "Christopher", "Mum", "Max"];
  const page = await lobby(world, "classic", names, TALL_PHONE);
  await button(page, "Start game").tap();
  await see(page, "to win");
  const name = page.locator(".standings bdi", { hasText: "Christopher" });
  assert.ok(await name.evaluate((it) => it.scrollWidth <= it.clientWidth));
  const heading = page.locator(".turn h2");
  assert.ok(await heading.evaluate((it) => it.scrollHeight <= it.clientHeight + 1));
  assert.ok((await boxOf(heading)).height < 50);
  await inspect(page, "long-names");
});

test("a toast does not cover the notice of a lost connection", async () => {
  const page = await lobby(world, "classic", ["Ann"], TALL_PHONE);
  await button(page, "Add a bot").tap({ trial: true });
  await stopClock(page);
  await page.route("**/v1/games/**", (route) => route.abort());
  await page.evaluate(() => dispatchEvent(new Event("offline")));
  await button(page, "Add a bot").tap();
  const toast = await boxOf(page.locator("#toast p"));
  assert.ok(toast.y >= (await boxOf(page.locator(".connection .notice"))).bottom);
});

for (const device of [TALL_PHONE, DESKTOP]) {
  test(`every choice fits its field at ${device.viewport?.width} pixels`, async () => {
    const page = await world.open("", device);
    await page.getByRole("radio", { name: /^Sixes/ }).check();
    await unfold(page, "Dice and rules");
    const cut = await page.locator("select:visible").evaluateAll((selects) =>
      selects.flatMap((select) => {
        const given = select.clientWidth;
        select.style.width = "max-content";
        const needed = select.clientWidth;
        select.style.width = "";
        return needed > given ? [`${select.textContent}: ${needed} > ${given}`] : [];
      }),
    );
    assert.deepEqual(cut, []);
    await inspect(page, "choices");
  });
}

test("the designer's board stays put when a fault appears", async () => {
  const page = await world.open("#/design", TALL_PHONE);
  await see(page, "39.23");
  const top = () =>
    page.locator(".board").evaluate((it) => Math.round(it.getBoundingClientRect().top + scrollY));
  const before = await top();
  await unfold(page, "Snakes and ladders");
  await enter(page, "From", "33");
  await enter(page, "To", "62");
  await button(page, "Add").click();
  await see(page, "This board has a fault");
  assert.equal(await top(), before);
});

test("a chance of 100.0% stays on one line", async () => {
  const page = await world.open("#/design", TALL_PHONE);
  await openFile(page, JSON.stringify({ size: 7, dice: { weights: [0, 0, 1] } }));
  const chance = page.locator(".seats strong", { hasText: "100.0%" });
  assert.ok((await boxOf(chance)).height < 30);
  assert.ok(await chance.evaluate((it) => it.scrollWidth <= it.clientWidth));
});

test("a desktop has room for the heat map's legend and the hint", async () => {
  const page = await world.open("#/design");
  await button(page, "Heat map").click();
  await see(page, "Visits in a game");
  assert.ok((await boxOf(page.locator(".hint"))).bottom <= 800);
  await inspect(page, "legend");
});
