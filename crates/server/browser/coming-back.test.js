// Late answers, other boards, earlier games and rematches: a player keeps their place.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { forward, holdBack } from "./support/network.js";
import {
  boxOf,
  button,
  doubleTap,
  join,
  lobby,
  logged,
  see,
  stateOf,
  stopClock,
  unfold,
} from "./support/steps.js";
import { DESKTOP, PHONE, World, inspect } from "./support/world.js";

const world = new World();

/** The first roll wins. */
const ONE_ROLL = { size: 100, jumps: [[3, 100]], dice: { weights: [0, 0, 1] } };
const THREES = { size: 100, dice: { weights: [0, 0, 1] }, rules: { overshoot: "allow" } };

test("a player who has left the result screen hears of the rematch", async () => {
  const ann = await lobby(world, ONE_ROLL, ["Ann"]);
  const ben = await world.open(ann.url(), PHONE);
  await join(ben, "Ben");
  await button(ann, "Start game").click();
  await button(ann, "Roll").click();
  await see(ben, "Ann wins!");
  await ben.getByRole("link", { name: "Design" }).tap();
  await see(ben, "39.23");

  await button(ann, "Rematch").click();
  const news = ben.getByRole("complementary", { name: "News" });
  await news.getByText("has begun").waitFor();
  await inspect(ben, "news");
  await news.getByRole("link", { name: "Join" }).tap();
  await button(ben, "Roll").waitFor();
  assert.equal(ben.url(), ann.url());
  assert.equal(await news.getByRole("link").count(), 0);
});

test("a guest whose join is answered after the start can roll", async () => {
  const ann = await lobby(world, THREES, ["Ann"]);
  const ben = await world.open(ann.url(), PHONE);
  const { made } = await holdBack(ben, "**/players");
  await ben.getByLabel("Your name").fill("Ben");
  await button(ben, "Join").tap();
  const response = await forward(await made);
  await see(ben, "Ben");
  await button(ann, "Start game").click();
  await button(ann, "Roll").click();
  await logged(ann, 1);
  await (await made).fulfill({ response });
  await button(ben, "Roll").tap();
  await logged(ben, 2);
  assert.equal(
    await ben
      .getByText(/watching/i)
      .filter({ visible: true })
      .count(),
    0,
  );
});

test("chosen rules follow to another board, which says so and offers its own", async () => {
  const page = await world.open("");
  await unfold(page, "Dice and rules");
  const overshoot = page.getByLabel("Past the last cell", { exact: true });
  await overshoot.selectOption("bounce");
  await page.getByRole("radio", { name: /^Sixes/ }).check();
  await see(page, "Your changes to the rules are kept.");
  await see(page, "Roll again on 6");
  assert.equal(await overshoot.inputValue(), "bounce");
  await inspect(page, "kept-rules");
  await button(page, "Use this board’s own").click();
  assert.equal(await overshoot.inputValue(), "stay");
});

test("bots' rolls take little of a person's time, and leave their own roll on show", async () => {
  const page = await world.open("", { ...DESKTOP, reducedMotion: "no-preference" });
  const { id, host_token } = await world.server.call("POST", "/v1/games", {
    game: THREES,
    turn_seconds: 300,
  });
  await page.goto(`${world.address}#/game/${id}`);
  await join(page, "Ann");
  for (const name of ["Robo", "Zippy", "Pixel"])
    await world.server.call("POST", `/v1/games/${id}/players`, { name, bot: true }, host_token);
  await world.server.call("POST", `/v1/games/${id}/start`, {}, host_token);
  await page.clock.install();
  await button(page, "Roll").click({ trial: true });

  // With the page's clock stopped, all four rolls are still to be shown when her timer starts.
  await stopClock(page);
  const heard = await page.evaluateHandle(() => {
    const heard = { timer: false };
    const { parse } = JSON;
    JSON.parse = (text) => {
      const value = parse(text);
      heard.timer ||= value?.next_roll === 5 && value.seconds_left > 0;
      return value;
    };
    return heard;
  });
  await button(page, "Roll").click();
  for (let asked = 0; !(await heard.jsonValue()).timer; asked++) {
    assert.ok(asked < 1200);
    await page.waitForTimeout(50);
  }
  await page.clock.runFor(1000);
  await logged(page, 4);
  await see(page, "Your turn");
  assert.match(await page.locator(".latest").innerText(), /^Ann rolls 3.*\n+Pixel rolls 3/);
});

test("the first screen lists every game, tells them apart and dismisses one", async () => {
  const page = await lobby(world, ONE_ROLL, ["Ann"], PHONE);
  await button(page, "Start game").tap();
  await button(page, "Roll").tap();
  await see(page, "Ann wins!");
  for (const rival of ["Ben", "Cy", "Di", "Ed", "Flo"]) {
    const { id } = await world.server.call("POST", "/v1/games", { game: "classic" });
    await world.server.call("POST", `/v1/games/${id}/players`, { name: rival });
    await page.goto(`${world.address}#/game/${id}`);
    await see(page, rival);
    await join(page, "Ann");
  }
  await page.getByRole("link", { name: "Play" }).tap();
  await page.getByRole("navigation", { name: "Past games" }).getByText("Ann won").waitFor();
  await inspect(page, "games");
  await button(page, "Show all 5").tap();
  const games = page.getByRole("navigation", { name: "Unfinished games" });
  await games.getByText(/^Not started · .* · with Ben$/).waitFor();

  const flo = games.getByRole("listitem").filter({ hasText: "with Flo" });
  await doubleTap(flo.getByRole("button"), () => flo.waitFor({ state: "detached" }));
  await page.reload();
  await games.getByText("with Ed").waitFor();
  assert.equal(await games.getByRole("link").count(), 4);
});

test("a double tap on Add a bot adds one", async () => {
  const page = await lobby(world, "classic", [], PHONE);
  await doubleTap(button(page, "Add a bot"), async () => {
    await see(page, "Robo");
    await page.locator("[data-busy]").waitFor({ state: "detached" });
  });
  assert.equal((await stateOf(world, page)).players.length, 1);
});

test("Record says when the server is down, and works when it is back", async () => {
  const page = await lobby(world, THREES, ["Ann"]);
  await button(page, "Start game").click();
  await button(page, "Roll").click();
  await logged(page, 1);
  await world.server.kill();
  await button(page, "Record").click();
  await see(page, "The server cannot be reached");
  await world.server.start();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Record").click()]);
  assert.match(readFileSync(await file.path(), "utf8"), /"faces":\[3\]/);
});

test("at 320 pixels a long name leaves whose turn it is readable", async () => {
  const names = ["Grandma Wilhelmina the Second", "Grandpa"];
  const narrow = { ...PHONE, viewport: { width: 320, height: 640 } };
  const page = await lobby(world, { size: 100, dice: { count: 2 } }, names, narrow);
  await button(page, "Start game").tap();
  const [heading, name] = [page.locator(".turn h2"), page.locator(".turn h2 bdi")];
  assert.ok((await boxOf(name)).width > 150);
  assert.ok(await heading.evaluate((it) => it.scrollWidth <= it.clientWidth));
  await inspect(page, "narrow");
});
