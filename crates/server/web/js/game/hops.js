// The way that pawns went in a roll, as its event tells it, and its animation.

import { sound } from "./sounds.js";

/** @import { Pawns } from "../board/pawns.js" */
/** @import { Visit } from "./screen.js" */
/** @import { Question, State, Travel, Turn } from "../types.js" */
/** @typedef {{player: string, from: number, to: number, by: Travel}} Hop */
/** @typedef {Pick<Turn, "player" | "from" | "landed" | "to"> & Partial<Turn>} Way */

/**
 * Every hop of every pawn, in order.
 * @param {Way} turn
 */
function hopsOf(turn) {
  const { player, landed, reason, notes = [], displaced = [] } = turn;
  const cells = new Map([turn, ...displaced].map((moved) => [moved.player, moved.from]));
  /** @type {Hop[]} */
  const hops = [];
  /**
   * @param {string} player
   * @param {number} to
   * @param {Travel} by
   */
  function go(player, to, by, from = cells.get(player) ?? to) {
    if (from !== to || by === "bounce") hops.push({ player, from, to, by });
    cells.set(player, to);
  }
  if (landed !== null) go(player, landed, turn.bounced ? "bounce" : "walk");
  for (const note of notes)
    if (note.kind === "hop") go(note.rival ?? player, note.to, note.by, note.from);
  const isJump = reason === "snake" || reason === "ladder" || (reason === "win" && landed !== null);
  const isDown = reason === "snake" || (reason === "win" && turn.to < (cells.get(player) ?? 0));
  go(player, turn.to, !isJump ? "put" : isDown ? "snake" : "ladder");
  for (const rival of displaced) go(rival.player, rival.to, "put");
  return hops;
}

/**
 * The hops that have not been shown yet, since a question showed those before it.
 * @param {Way} way
 * @param {State} shown
 */
export function hopsLeft(way, { question }) {
  const hops = hopsOf(way);
  if (!question || question.cell === way.from) return hops;
  const last = hops.findIndex(({ player, to }) => player === way.player && to === question.cell);
  return hops.slice(last + 1);
}

/**
 * Where a pawn stands. One that is being asked is in the middle of its roll.
 * @param {State} state
 * @param {string} name
 */
export function cellOnShow({ positions, question }, name) {
  return question?.player === name ? question.cell : positions[name];
}

/**
 * A roll as far as its open question.
 * @param {Question} question
 * @param {State} shown
 * @returns {Way}
 */
export function wayTo({ player, cell, notes }, { positions }) {
  const first = notes.find(({ kind, rival }) => kind === "hop" && rival === undefined);
  return { player, from: positions[player], landed: first?.from ?? cell, to: cell, notes };
}

/**
 * @param {Hop} hop
 * @param {Pawns} pawns
 * @param {Visit} visit
 */
export function animateHop({ player, from, to, by }, pawns, { board, game }) {
  board.reveal(to);
  if (by === "walk") return pawns.walk(player, [from, to]);
  if (by === "bounce") return pawns.walk(player, [from, game.size, to]);
  if (by === "ladder") return pawns.climb(player, from, to);
  if (by === "snake") return pawns.slide(player, from, to);
  return pawns.glide(player, from, to);
}

/**
 * Plays the sound of the most notable thing in a roll, if it has one.
 * @param {Turn} turn
 */
export function soundOutcome({ reason, displaced }) {
  if (reason === "win" || reason === "snake" || reason === "ladder") sound(reason);
  else if (displaced.length > 0) sound("bump");
}
