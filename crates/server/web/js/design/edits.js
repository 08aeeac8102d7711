// What stands on a cell of a design, and changes to it. Whether the result is valid is for the server.

import { holds } from "../house/numbers.js";
import { jumpKind } from "../settings/labels.js";

/** @import { Game, Jump } from "../types.js" */

/**
 * @param {Jump} jump
 */
export function jumpName(jump) {
  return `${jumpKind(jump)} from ${jump[0]} to ${jump[1]}`;
}

/**
 * The index of the jump that a fault's `cells` name, or -1.
 * @param {Game} game
 * @param {number[]} cells
 */
export function jumpAtFault({ jumps }, [from, to]) {
  return jumps.findLastIndex((jump) => jump[0] === from && jump[1] === to);
}

/**
 * The jump that starts on `cell`, or else the newest that ends there, and which of its ends that is.
 * @param {Game} game
 * @param {number} cell
 */
export function endOn(game, cell) {
  for (const index of [0, 1]) {
    const jump = game.jumps.findLast((jump) => jump[index] === cell);
    if (jump) return { jump, index };
  }
  return undefined;
}

/**
 * @param {Game} game
 * @param {number} cell
 */
function thingsOn({ jumps, rules, house_rules = [], labels, goal }, cell) {
  const things = jumps.filter((jump) => jump.includes(cell)).map(jumpName);
  if (cell === goal) things.push("goal");
  if (rules.skip_cells.includes(cell)) things.push("miss a turn");
  if (rules.again_cells.includes(cell)) things.push("roll again");
  for (const rule of house_rules) if (holds(rule.if?.cell ?? [], cell)) things.push(rule.name);
  return labels?.[cell] ? [...things, `“${labels[cell]}”`] : things;
}

/**
 * @param {Game} game
 * @param {number} cell
 */
export function isEmptyCell(game, cell) {
  return thingsOn(game, cell).length === 0;
}

/**
 * A cell and what is on it, for a screen reader.
 * @param {Game} game
 * @param {number} cell
 */
export function contents(game, cell) {
  return `${cell}: ${thingsOn(game, cell).join(", ") || "empty"}`;
}

/**
 * @param {Game} game
 * @param {number} cell
 * @param {string} text Empty for no label.
 */
export function setLabel(game, cell, text) {
  const labels = Object.entries({ ...game.labels, [cell]: text }).filter(([, text]) => text);
  game.labels = labels.length > 0 ? Object.fromEntries(labels) : undefined;
}

/**
 * @param {Game} game
 * @param {number} cell
 */
export function unmark({ rules }, cell) {
  rules.skip_cells = rules.skip_cells.filter((other) => other !== cell);
  rules.again_cells = rules.again_cells.filter((other) => other !== cell);
}

/**
 * Removes one thing from `cell`: its label, or else its mark, or else a jump that has an end there.
 * @param {Game} game
 * @param {number} cell
 */
export function clearCell(game, cell) {
  const marked = [...game.rules.skip_cells, ...game.rules.again_cells].includes(cell);
  const jump = endOn(game, cell)?.jump;
  if (game.labels?.[cell]) setLabel(game, cell, "");
  else if (marked) unmark(game, cell);
  else game.jumps = game.jumps.filter((other) => other !== jump);
}

/**
 * @param {Game} game
 * @param {"skip_cells" | "again_cells"} kind
 * @param {number} cell
 */
export function toggleCell(game, kind, cell) {
  const had = game.rules[kind].includes(cell);
  unmark(game, cell);
  if (!had) game.rules[kind].push(cell);
}
