// The end of a game: the ranking, and a rematch.

import * as api from "../api.js";
import { pawnBadge } from "../board/pawns.js";
import { button } from "../controls.js";
import { h, nameText } from "../dom.js";
import { ordinal } from "../format.js";
import { icon } from "../icons.js";
import { holdRematch } from "./seats.js";
import { cellName } from "./words.js";

/** @import { Visit } from "./screen.js" */
/** @import { State } from "../types.js" */

/** @type {Record<string, string | undefined>} */
const ENDINGS = {
  cannot_end: "The game was stopped, as it can no longer be finished.",
  too_many_rolls: "The game was stopped, as it reached the server’s limit on rolls.",
  everyone_left: "The game was stopped, as nobody was rolling any more.",
  ended_by_host: "The host ended the game.",
};

/**
 * The finishers with their places, then the rest by how far they came.
 * @param {State} state
 */
function ranking({ players, positions, ranking }) {
  const names = players.map(({ name }) => name);
  const rest = names
    .filter((name) => !ranking.includes(name))
    .sort((a, b) => positions[b] - positions[a]);
  const rows = [...ranking, ...rest].map((name, index) =>
    h(
      "li",
      {},
      h("span", { class: "place" }, index < ranking.length && ordinal(index + 1)),
      pawnBadge(name, names),
      nameText(name),
      index >= ranking.length && h("span", { class: "muted" }, `on ${cellName(positions[name])}`),
    ),
  );
  return h("ol", { "aria-label": "Ranking" }, ...rows);
}

/**
 * @param {Visit} visit
 * @param {State} state
 */
function rematchButton({ id, held, watching }, { rematch }) {
  const { host, players } = held();
  const token = players[0]?.[1] ?? host;
  if (!token) {
    const href = `#/${watching ? "watch" : "game"}/${rematch}`;
    return rematch && h("a", { class: "button primary", href }, "Watch the rematch");
  }
  const play = async () => {
    const next = rematch ?? (await api.rematch(id, token)).id;
    holdRematch(next, held(), false);
    location.hash = `#/game/${next}`;
  };
  return button(rematch ? "Join the rematch" : "Rematch", play, {
    icon: "again",
    class: "primary",
  });
}

/**
 * @param {Visit} visit
 * @param {State} state
 */
export function resultCard(visit, state) {
  const [winner] = state.ranking;
  const why = ENDINGS[state.abandoned_because ?? ""];
  return h(
    "section",
    { class: "card stack result" },
    icon(winner ? "trophy" : "snake"),
    winner
      ? h("h2", { tabindex: -1 }, nameText(winner), " wins!")
      : h("h2", { tabindex: -1 }, "Nobody wins"),
    why && h("p", { class: "muted" }, why),
    h(
      "div",
      { class: "row" },
      rematchButton(visit, state),
      h("a", { class: "button", href: "#/" }, "New game"),
    ),
    ranking(state),
  );
}
