// Shows the screen that the address names.

import { explain, wasAborted } from "./announce.js";
import { button } from "./controls.js";
import { designScreen } from "./design/screen.js";
import { assign, byId, fill, h } from "./dom.js";
import { gameScreen } from "./game/screen.js";
import { homeScreen } from "./home/screen.js";

const main = byId("screen");
let visit = new AbortController();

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

/** @param {unknown} error */
function failureScreen(error) {
  document.title = "Ladders";
  return h(
    "section",
    { class: "card stack failure" },
    h("h1", {}, "That did not load"),
    h("p", {}, explain(error)),
    h(
      "div",
      { class: "row" },
      button("Try again", show, { class: "primary" }),
      h("a", { class: "button", href: "#/" }, "New game"),
    ),
  );
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const path = location.hash.split("/").slice(1);
  assign(byId("to-design"), { "aria-current": path[0] === "design" && "page" });
  assign(byId("to-play"), { "aria-current": path[0] !== "design" && "page" });
  document.querySelector("dialog")?.close();
  fill(main, h("p", { class: "loading" }, "Loading…"));

  const screen = await screenAt(path, signal).catch((error) =>
    wasAborted(error) ? null : failureScreen(error),
  );
  if (signal.aborted) return;
  fill(main, screen);
  scrollTo(0, 0);
  const first = main.querySelector("[autofocus]:not([hidden] *)");
  (first instanceof HTMLElement ? first : main).focus({ preventScroll: true });
}

addEventListener("hashchange", show);
show();
