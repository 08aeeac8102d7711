// Hears of a rematch after the user has left the game before it.

import * as api from "../api.js";
import { button } from "../controls.js";
import { byId, fill, h, nameText } from "../dom.js";
import { icon } from "../icons.js";
import { Problem } from "../request.js";
import { amend, holdRematch, holding, holdings, onHoldingsChange, remember } from "./seats.js";

/** @import { Holding } from "./seats.js" */

const ASK_EVERY_MS = 5000;

/** The latest few games are asked after, until they have been out of sight for an hour. */
const GAMES_FOLLOWED = 3;
const FOLLOWED_MS = 3_600_000;

/**
 * Brings what is kept of some games up to date, as far as the server answers.
 * @param {Holding[]} games
 * @param {AbortSignal} [signal]
 */
export async function refresh(games, signal) {
  for (const { id } of games.filter(({ hasRematch }) => !hasRematch)) {
    try {
      const state = await api.state(id, signal);
      remember(state);
      if (state.rematch) holdRematch(state.rematch, holding(id), true);
    } catch (error) {
      if (!(error instanceof Problem) || error.isPassing) return;
      if (error.status === 404) amend(id, { dismissed: true });
    }
  }
}

async function keepAsking() {
  const followed = holdings().filter(
    ({ id, dismissed, openedAt = 0 }) =>
      !dismissed && Date.now() - openedAt < FOLLOWED_MS && !location.hash.endsWith(id),
  );
  if (!document.hidden) await refresh(followed.slice(0, GAMES_FOLLOWED));
  setTimeout(keepAsking, ASK_EVERY_MS);
}

/** @param {Holding} held */
function invitation({ id, title }) {
  return h(
    "p",
    { class: "notice news" },
    icon("again"),
    h("span", {}, "A rematch of ", nameText(title), " has begun."),
    h("a", { class: "button primary", href: `#/game/${id}` }, "Join"),
    button("Not now", () => amend(id, { invited: false }), {
      icon: "close",
      class: "icon-only quiet",
    }),
  );
}

/** Offers each rematch above whatever screen is on show. */
export function offerRematches() {
  /** @type {string | undefined} */
  let offered;
  function draw() {
    const rematch = holdings().find((held) => held.invited && !held.ended && !held.dismissed);
    if (rematch?.id !== offered) fill(byId("news"), rematch && invitation(rematch));
    offered = rematch?.id;
  }
  onHoldingsChange(draw);
  draw();
  setTimeout(keepAsking, ASK_EVERY_MS);
}
