// The tokens that this browser holds. They go into request headers only, never into an address.

import { load, save } from "../storage.js";

/** @import { State } from "../types.js" */

/**
 * @typedef {object} Holding
 * @property {string} id The game.
 * @property {string} title
 * @property {string} [host] The host's token.
 * @property {[name: string, token: string][]} players
 * @property {number} [since] When this browser took part first.
 * @property {string[]} [others] The rest of the table.
 * @property {string} [progress] How the game stood when it was last seen.
 * @property {boolean} [ended]
 * @property {number} [openedAt] When it was last on show.
 * @property {boolean} [hasRematch]
 * @property {boolean} [invited] Whether it is a rematch that the user has yet to answer.
 * @property {boolean} [dismissed] Whether it is off the first screen. Its link still has the seats.
 */

const GAMES_KEPT = 50;
const changes = new EventTarget();

/**
 * The games that this browser has a part in, latest first.
 * @returns {Holding[]}
 */
export function holdings() {
  return load("games", []);
}

/** @param {string} id */
export function isHeld(id) {
  return holdings().some((held) => held.id === id);
}

/**
 * @param {string} id
 * @returns {Holding}
 */
export function holding(id) {
  return holdings().find((held) => held.id === id) ?? { id, title: "", players: [] };
}

/** @param {Holding[]} games */
function store(games) {
  if (JSON.stringify(games) === JSON.stringify(holdings())) return;
  save("games", games.slice(0, GAMES_KEPT));
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {string} id
 * @param {Partial<Holding>} change
 */
export function hold(id, change) {
  const games = isHeld(id) ? holdings() : [{ ...holding(id), since: Date.now() }, ...holdings()];
  store(games.map((held) => (held.id === id ? { ...held, ...change } : held)));
}

/**
 * Changes what is kept of a game, if this browser has a part in it.
 * @param {string} id
 * @param {Partial<Holding>} change
 */
export function amend(id, change) {
  if (isHeld(id)) hold(id, change);
}

/**
 * @param {string} id
 * @param {string} name
 */
export function giveUpSeat(id, name) {
  amend(id, { players: holding(id).players.filter(([mine]) => mine !== name) });
}

/**
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onHoldingsChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  addEventListener("storage", listener, { signal });
}

/**
 * Takes the same seats in a rematch, which keeps the tokens of the game before it.
 * @param {string} id The rematch.
 * @param {Holding} before
 * @param {boolean} invited Whether the user has yet to be told of it.
 */
export function holdRematch(id, { title, host, players, others }, invited) {
  if (!isHeld(id) && (host || players.length > 0))
    hold(id, { title, host, players, others, invited });
}

/** @param {State} state */
function progress({ status, ranking, next_roll }) {
  if (status === "lobby") return "Not started";
  if (status === "playing") return `At roll ${next_roll}`;
  return ranking.length > 0 ? `${ranking[0]} won` : "Nobody won";
}

/**
 * Keeps what tells a game from others on the first screen, and drops seats that bots have taken.
 * @param {State} state
 */
export function remember(state) {
  for (const { name, bot } of state.players) if (bot) giveUpSeat(state.id, name);
  const mine = holding(state.id).players.map(([name]) => name);
  amend(state.id, {
    others: state.players.map(({ name }) => name).filter((name) => !mine.includes(name)),
    progress: progress(state),
    ended: state.status === "over" || state.status === "abandoned",
    hasRematch: state.rematch !== null,
  });
}
