// The server's routes.

import { explain } from "./announce.js";
import { Problem, create, persist, request } from "./request.js";

/** @import { Analysis, Chances, Fault, Game, Hint, Picture, Played, Preset, Question, ReadyRule, State, Turn, Verdict, Warning } from "./types.js" */

/**
 * @param {string} id
 * @param {string} [rest]
 */
export function gamePath(id, rest = "") {
  return `v1/games/${encodeURIComponent(id)}${rest}`;
}

/** @param {string} text */
export function qrCodePath(text) {
  return `v1/qr-code?${new URLSearchParams({ text })}`;
}

/** @returns {Promise<{network_url: string | null}>} */
export function about() {
  return persist("GET", "v1/server");
}

/** @returns {Promise<{presets: Preset[], house_rules: ReadyRule[]}>} */
export function presets() {
  return persist("GET", "v1/presets");
}

/**
 * @param {Game | Blob} body
 * @param {Record<string, string>} [overrides] Empty ones are left out.
 * @param {AbortSignal} [signal]
 * @returns {Promise<{game: Game, toml: string, warnings: Warning[], played: Played}>}
 */
export function check(body, overrides = {}, signal = undefined) {
  const query = new URLSearchParams(Object.entries(overrides).filter(([, value]) => value));
  return persist("POST", `v1/check?${query}`, { body, signal });
}

/**
 * Any failure, as a list of faults.
 * @param {unknown} error
 * @returns {Fault[]}
 */
export function faultsOf(error) {
  return (error instanceof Problem && error.faults) || [{ message: explain(error), cells: [] }];
}

/**
 * What is wrong with a game, if anything.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict>}
 */
export async function verdict(game, signal) {
  try {
    const { warnings, played } = await check(game, {}, signal);
    return { faults: [], warnings, played };
  } catch (error) {
    if (!(error instanceof Problem) || error.isPassing) throw error;
    return { faults: faultsOf(error), warnings: [] };
  }
}

/**
 * @param {Game} game
 * @param {number} players
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
export function analyse(game, players, signal) {
  return persist("POST", "v1/analysis", { body: { game, players }, signal });
}

/**
 * @param {Game} game
 * @param {boolean} visits
 * @param {AbortSignal} signal
 * @returns {Promise<Picture>}
 */
export function picture(game, visits, signal) {
  return persist("POST", "v1/pictures/board", { body: { game, visits }, signal });
}

/**
 * The pages to print, as SVG: the board's, and those of its quiz cards.
 * @param {Game} game
 * @returns {Promise<{svg: string, cards: string[]}>}
 */
export function sheet(game) {
  return persist("POST", "v1/pictures/sheet", { body: { game } });
}

/**
 * @param {Game} game
 * @returns {Promise<Blob>}
 */
export function pdf(game) {
  return persist("POST", "v1/pictures/pdf", { body: { game }, asFile: true });
}

/**
 * @param {Game} game
 * @param {{snakes?: number, ladders?: number, turns?: number, keep: number[]}} target
 * @param {AbortSignal} signal
 * @returns {Promise<{game: Game, turns: {mean: number}}>}
 */
export function generate(game, target, signal) {
  return persist("POST", "v1/generate", { body: { game, ...target }, signal });
}

/**
 * @param {Game} game
 * @param {{turn_seconds?: number, idle_rounds?: number}} timing
 * @returns {Promise<{id: string, host_token: string}>}
 */
export function createGame(game, timing) {
  return create("v1/games", { game, ...timing });
}

/**
 * @param {string} id
 * @param {AbortSignal} [signal]
 * @returns {Promise<State & {game: Game}>}
 */
export function state(id, signal) {
  return persist("GET", gamePath(id), { signal });
}

/**
 * @param {string} id
 * @param {string} name
 * @returns {Promise<{name: string, token: string}>}
 */
export function join(id, name) {
  return create(gamePath(id, "/players"), { name });
}

/**
 * @param {string} id
 * @param {string} name
 * @param {string} token The host's.
 */
export function addBot(id, name, token) {
  return request("POST", gamePath(id, "/players"), { body: { name, bot: true }, token });
}

/**
 * @param {string} id
 * @param {string} token The host's.
 * @param {boolean} shuffle Whether to draw the order of the seats.
 * @returns {Promise<State>}
 */
export function start(id, token, shuffle) {
  return persist("POST", gamePath(id, "/start"), { body: { shuffle }, token });
}

/**
 * @param {string} id
 * @param {string} name
 * @param {string} token The player's or the host's.
 */
export function removeSeat(id, name, token) {
  return persist("DELETE", gamePath(id, `/players/${encodeURIComponent(name)}`), { token });
}

/**
 * @param {string} id
 * @param {string} token The host's.
 */
export function end(id, token) {
  return persist("POST", gamePath(id, "/end"), { token });
}

/**
 * The number makes it safe to ask again: the server answers with the same roll.
 * @param {string} id
 * @param {number} number
 * @param {string} token
 * @returns {Promise<Turn | {question: Question}>}
 */
export function roll(id, number, token) {
  return persist("PUT", gamePath(id, `/rolls/${number}?sentences=true`), { token });
}

/**
 * @param {string} id
 * @param {Question} question
 * @param {number} option From 1.
 * @param {string} token
 * @returns {Promise<Turn | {question: Question}>}
 */
export function answer(id, { roll, index }, option, token) {
  const path = gamePath(id, `/rolls/${roll}/answers/${index}?sentences=true`);
  return persist("PUT", path, { body: { option }, token });
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Hint>}
 */
export function hint(id, signal) {
  return persist("GET", gamePath(id, "/hint"), { signal });
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Chances>}
 */
export function chances(id, signal) {
  return persist("GET", gamePath(id, "/chances"), { signal });
}

/**
 * @param {string} id
 * @param {string} token
 * @returns {Promise<{id: string}>}
 */
export function rematch(id, token) {
  return persist("POST", gamePath(id, "/rematch"), { token });
}

/**
 * @param {string} id
 * @returns {Promise<Blob>}
 */
export function record(id) {
  return persist("GET", gamePath(id, "/record"), { asFile: true });
}
