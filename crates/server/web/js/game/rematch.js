// Coming to a rematch, whose seats are held by the tokens of the game before it.

import * as api from "../api.js";
import { Problem } from "../request.js";
import { holdRematch, holding, isHeld } from "./seats.js";

/** @import { State } from "../types.js" */

/** How many games in a row a player can miss, and still have their seat by the link. */
const MOST_MISSED = 8;

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
async function lastGameHeld(state, signal) {
  let id = state.rematch_of;
  for (let missed = 0; id && !isHeld(id) && missed < MOST_MISSED; missed++)
    id = (await api.state(id, signal)).rematch_of;
  return id;
}

/**
 * Takes this browser's seats, if `state` is of a rematch, and tells the server who has come.
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function comeToRematch(state, signal) {
  const { id, rematch_of, waiting_for } = state;
  if (!rematch_of) return;
  try {
    const before = !isHeld(id) && (await lastGameHeld(state, signal));
    if (before) holdRematch(id, holding(before), false);
    for (const [name, token] of holding(id).players)
      if (waiting_for.includes(name)) await api.rematch(rematch_of, token);
  } catch (error) {
    // An earlier game may have been erased. A roll also shows that a player has come.
    if (!(error instanceof Problem) || error.isPassing) throw error;
  }
}
