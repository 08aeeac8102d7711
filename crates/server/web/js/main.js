// Shows the screen that the address names.

import { explain } from "./announce.js";
import { button, leaveFieldOnRelease, settle } from "./controls.js";
import { designScreen } from "./design/screen.js";
import { assign, byId, fill, h } from "./dom.js";
import { offerRematches } from "./game/news.js";
import { gameScreen } from "./game/screen.js";
import { homeScreen } from "./home/screen.js";
import { Problem } from "./request.js";
import { loadKeys } from "./settings/keys.js";

const RETRY_MS = 4000;

const main = byId("screen");
let visit = new AbortController();

function currentPath() {
  return location.hash.split("/").slice(1);
}

/**
 * @param {string[]} path
 * @param {AbortSignal} signal Fires when the user leaves the screen.
 * @returns {Promise<HTMLElement>}
 */
function screenAt([name, argument = ""], signal) {
  if (name === "design") return designScreen(signal);
  if (name === "game" || name === "watch") return gameScreen(argument, name === "watch", signal);
  return homeScreen(name === "new" && argument === "design", signal);
}

/**
 * @param {unknown} error
 * @param {boolean} isPassing
 */
function failureScreen(error, isPassing) {
  document.title = "Ladders";
  return h(
    "section",
    { class: "card stack failure" },
    h("h1", {}, "That did not load"),
    h("p", {}, explain(error)),
    isPassing && h("p", { class: "muted" }, "This page keeps trying by itself."),
    h(
      "div",
      { class: "row" },
      button("Try again", show, { class: "primary" }),
      h("a", { class: "button", href: "#/" }, "New game"),
    ),
  );
}

/** @param {HTMLElement} screen */
function present(screen) {
  fill(main, screen);
  settle(screen);
  scrollTo(0, 0);
  const first = main.querySelector("[autofocus]:not([hidden] *)");
  (first instanceof HTMLElement ? first : main).focus({ preventScroll: true });
}

/** @param {boolean} isRetry Whether a passing failure is on show, to stay until there is news. */
async function load(isRetry) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  try {
    await loadKeys();
    const screen = await screenAt(currentPath(), signal);
    if (!signal.aborted) present(screen);
  } catch (error) {
    if (signal.aborted) return;
    const isPassing = error instanceof Problem && error.isPassing;
    if (!(isRetry && isPassing)) present(failureScreen(error, isPassing));
    if (!isPassing) return;
    const timer = setTimeout(() => load(true), RETRY_MS);
    signal.addEventListener("abort", () => clearTimeout(timer));
    addEventListener("online", () => load(true), { signal });
  }
}

function show() {
  const [name] = currentPath();
  assign(byId("to-design"), { "aria-current": name === "design" && "page" });
  assign(byId("to-play"), { "aria-current": name !== "design" && "page" });
  document.querySelector("dialog")?.close();
  fill(main, h("p", { class: "loading" }, "Loading…"));
  load(false);
}

addEventListener("mousedown", leaveFieldOnRelease);
addEventListener("hashchange", show);
offerRematches();
show();
