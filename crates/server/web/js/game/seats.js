// The tokens that this browser holds. They go into request headers only, never into an address.

import { load, save } from "../storage.js";

/**
 * @typedef {object} Holding
 * @property {string} id The game.
 * @property {string} title
 * @property {string} [host] The host's token.
 * @property {[name: string, token: string][]} players
 * @property {boolean} [ended]
 */

const GAMES_KEPT = 50;

/**
 * The games that this browser has a part in, latest first.
 * @returns {Holding[]}
 */
export function holdings() {
  return load("games", []);
}

/**
 * @param {string} id
 * @returns {Holding}
 */
export function holding(id) {
  return holdings().find((held) => held.id === id) ?? { id, title: "", players: [] };
}

/**
 * @param {string} id
 * @param {Partial<Holding>} change
 */
export function hold(id, change) {
  const others = holdings().filter((held) => held.id !== id);
  save("games", [{ ...holding(id), ...change }, ...others].slice(0, GAMES_KEPT));
}

/**
 * Takes the same seats in a rematch, which keeps the tokens of the game before it.
 * @param {string} id The rematch.
 * @param {Holding} before
 */
export function holdRematch(id, { title, host, players }) {
  const isNew = !holdings().some((held) => held.id === id);
  if (isNew && (host || players.length > 0)) hold(id, { title, host, players });
}

/**
 * Stops offering a game to come back to. Its tokens stay, for a rematch.
 * @param {string} id
 */
export function retire(id) {
  if (holdings().some((held) => held.id === id && !held.ended)) hold(id, { ended: true });
}
