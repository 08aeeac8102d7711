// The games that this browser has had a part in, to go back to.

import { announce } from "../announce.js";
import { button, oneTap } from "../controls.js";
import { fill, h, nameText } from "../dom.js";
import { moment } from "../format.js";
import { refresh } from "../game/news.js";
import { hold, holdings, onHoldingsChange } from "../game/seats.js";
import { icon } from "../icons.js";

/** @import { Holding } from "../game/seats.js" */

const LISTED_AT_FIRST = 4;

/**
 * @param {Holding} held
 * @param {() => void} onDismiss
 */
function gameRow({ id, title, players, others = [], progress, since, ended }, onDismiss) {
  const names = players.map(([name]) => name).join(", ");
  const heading = names ? `${title} as ${names}` : title;
  const details = [
    progress,
    since && moment(since),
    others.length > 0 && `with ${others.join(", ")}`,
  ];
  const link = h(
    "a",
    { href: `#/game/${id}` },
    icon(ended ? "trophy" : "play"),
    h("strong", {}, nameText(heading)),
    h("span", { class: "muted" }, nameText(details.filter(Boolean).join(" · "))),
  );
  const dismiss = oneTap(() => {
    hold(id, { dismissed: true });
    onDismiss();
    announce(`Dismissed ${heading}.`);
  });
  const looks = /** @type {const} */ ({ icon: "close", class: "icon-only quiet" });
  return h("li", {}, link, button(`Dismiss ${heading}`, dismiss, looks));
}

/**
 * @param {string} caption
 * @param {string} label
 * @param {(held: Holding) => boolean} belongs
 * @param {AbortSignal} signal
 */
function gameList(caption, label, belongs, signal) {
  const element = h("nav", { class: "resume", "aria-label": label, tabindex: -1 });
  const games = () => holdings().filter((held) => !held.dismissed && belongs(held));
  const keepFocus = () => element.focus({ preventScroll: true });
  let most = LISTED_AT_FIRST;

  function draw() {
    const all = games();
    element.hidden = all.length === 0;
    fill(
      element,
      h("h2", {}, caption),
      h("ul", {}, ...all.slice(0, most).map((held) => gameRow(held, keepFocus))),
      all.length > most && button(`Show all ${all.length}`, oneTap(showAll), { class: "quiet" }),
    );
  }

  function showAll() {
    most = Infinity;
    keepFocus();
    open();
  }

  function open() {
    draw();
    refresh(games().slice(0, most), signal);
  }

  onHoldingsChange(draw, signal);
  open();
  return element;
}

/** @param {AbortSignal} signal */
export function unfinishedGames(signal) {
  return gameList("Go back to", "Unfinished games", ({ ended }) => !ended, signal);
}

/** @param {AbortSignal} signal */
export function finishedGames(signal) {
  return gameList("Played before", "Past games", ({ ended }) => Boolean(ended), signal);
}
