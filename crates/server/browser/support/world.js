// A server and a Chromium for one file of tests, and the devices that its tests open.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";
import { Server } from "./server.js";

/** @import { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core" */

/** Under a name, loopback is no secure context, just as an address on a home network is none. */
export const HOST = "ladders.test";

export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

const FLAGS = [
  `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
  "--no-proxy-server",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** @type {BrowserContextOptions} */
export const PHONE = { viewport: { width: 360, height: 680 }, isMobile: true, hasTouch: true };
/** @type {BrowserContextOptions} */
export const TALL_PHONE = { ...PHONE, viewport: { width: 360, height: 740 } };
/** @type {BrowserContextOptions} */
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** @param {string} name */
export function findBrowser(name) {
  const paths = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
  return paths.find(existsSync) ?? assert.fail(`${name} is not on PATH`);
}

export class World {
  server = new Server();
  /** @type {Browser | undefined} */
  #browser;
  /** @type {string[]} What no test may cause: script errors, policy violations, other hosts. */
  #mishaps = [];

  constructor() {
    before(async () => {
      await this.server.start();
      const executablePath = process.env.CHROMIUM ?? findBrowser("chromium");
      this.#browser = await chromium.launch({ executablePath, args: FLAGS });
    });
    afterEach(async () => {
      for (const context of this.#browser?.contexts() ?? []) await context.close();
      assert.deepEqual(this.#mishaps.splice(0), []);
    });
    after(async () => {
      await this.#browser?.close();
      await this.server.remove();
    });
  }

  get address() {
    return `http://${HOST}:${this.server.port}/`;
  }

  /**
   * Opens a link on a new device, which has storage of its own and asks for reduced motion.
   * @param {string} link Whole, or from the `#`.
   * @param {BrowserContextOptions} [device]
   */
  async open(link, device = DESKTOP) {
    assert.ok(this.#browser);
    const context = await this.#browser.newContext({ reducedMotion: "reduce", ...device });
    context.setDefaultTimeout(PATIENCE_MS);
    return this.openTab(context, link);
  }

  /**
   * Opens a link in a new tab of a device.
   * @param {BrowserContext} context
   * @param {string} link
   */
  async openTab(context, link) {
    const url = new URL(link, this.address);
    const page = await context.newPage();
    page.on("pageerror", (error) => this.#mishaps.push(String(error.stack)));
    page.on("console", (message) => {
      const isRefusal = message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !isRefusal) this.#mishaps.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== url.origin && request.url().startsWith("http"))
        this.#mishaps.push(request.url());
    });
    await page.goto(url.href);
    return page;
  }
}

/**
 * Fails if the screen has a fault that axe-core finds, or is wider than its window. With
 * `SCREENSHOTS` set to a folder, it also saves a picture there.
 * @param {Page} page
 * @param {string} name
 */
export async function inspect(page, name) {
  await page.waitForFunction(
    () =>
      !document.querySelector("[aria-busy]") &&
      [...document.images].every((image) => image.complete),
  );
  const folder = process.env.SCREENSHOTS;
  const width = page.viewportSize()?.width;
  if (folder) {
    await page.evaluate(() => scrollTo(0, 0));
    await page.screenshot({ path: join(folder, `${name}-${width}.png`), fullPage: true });
  }
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    width,
    `${name} is too wide`,
  );
  await page.evaluate(
    readFileSync(new URL("../node_modules/axe-core/axe.min.js", import.meta.url), "utf8"),
  );
  /** @type {import("axe-core").AxeResults} */
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${name}: ${id}: ${html} ${failureSummary}`),
  );
  assert.deepEqual(faults, []);
}
