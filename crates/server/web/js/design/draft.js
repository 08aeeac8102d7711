// A picture of a design that has faults: all of it that the server will draw.

import * as api from "../api.js";
import { Problem } from "../request.js";
import { jumpAtFault, unmark } from "./edits.js";

/** @import { Fault, Game, Picture } from "../types.js" */

/**
 * What to leave out when the faults name no piece, the least visible first.
 * @type {((game: Game) => Partial<Game>)[]}
 */
const OMISSIONS = [
  ({ rules: { skip_cells, again_cells } }) => ({
    name: undefined,
    dice: undefined,
    rules: /** @type {Game["rules"]} */ ({ skip_cells, again_cells }),
  }),
  () => ({ house_rules: undefined, counters: undefined }),
  () => ({ labels: undefined }),
  () => ({ start: 0 }),
  () => ({ columns: undefined }),
];

/** A refusal lists only so many faults, so a design with more needs several rounds. */
const MOST_ROUNDS = 24;

/**
 * @param {Game} game
 * @param {Fault[]} faults
 */
function withoutPiecesAtFault(game, faults) {
  const rest = structuredClone(game);
  for (const { cells, message } of faults) {
    const jump = jumpAtFault(rest, cells);
    const rule = rest.house_rules?.findIndex(({ name }) => message.includes(`"${name}"`)) ?? -1;
    if (rule >= 0) rest.house_rules?.splice(rule, 1);
    else if (jump >= 0) rest.jumps.splice(jump, 1);
    else for (const cell of cells) unmark(rest, cell);
  }
  return rest;
}

/**
 * @param {Game} game
 * @param {boolean} visits Whether to ask for a heat map, which only a sound design has.
 * @param {AbortSignal} signal
 * @returns {Promise<{picture: Picture, drawn: Game}>}
 */
export async function drawDraft(game, visits, signal) {
  const omissions = [...OMISSIONS];
  let drawn = game;
  for (let round = 1; ; round++) {
    try {
      return { picture: await api.picture(drawn, visits && drawn === game, signal), drawn };
    } catch (error) {
      if (!(error instanceof Problem && error.faults) || round === MOST_ROUNDS) throw error;
      const rest = withoutPiecesAtFault(drawn, error.faults);
      const omit = JSON.stringify(rest) === JSON.stringify(drawn) ? omissions.shift() : () => rest;
      if (!omit) throw error;
      drawn = { ...drawn, ...omit(drawn) };
    }
  }
}
