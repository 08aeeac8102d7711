// An event as a sentence.

/** @import { Turn } from "../types.js" */

/** @param {number} cell */
export function cellName(cell) {
  return cell === 0 ? "the start" : String(cell);
}

/** @param {Turn} turn */
function movement({ from, landed, to, reason, bounced }) {
  if (reason === "forfeit") {
    return from === to
      ? "but that is one too many in a row"
      : `but that is one too many in a row: back to ${cellName(to)}`;
  }
  if (landed === null) return "but cannot move";
  if (reason === "win" && landed === to) return "and reaches the goal";
  const walk = `and ${bounced ? "bounces back" : "moves"} to ${cellName(landed)}`;
  if (reason === "win") return `${walk}, then climbs to the goal`;
  if (reason === "ladder") return `${walk}, then climbs a ladder to ${to}`;
  if (reason === "snake") return `${walk}, then slides down a snake to ${to}`;
  return landed === to ? walk : `${walk}, then on to ${cellName(to)}`;
}

/**
 * What follows the player's name: "rolls 4 and moves to 4, then climbs a ladder to 14."
 * @param {Turn} turn
 */
export function describe(turn) {
  const sentences = [
    `rolls ${turn.faces.join(" + ")} ${movement(turn)}.`,
    ...turn.displaced.map(({ player, to }) => `${player} is sent to ${cellName(to)}.`),
    turn.rolls_again && "Another roll!",
    turn.loses_turn && "That costs a turn.",
    ...turn.passed_over.map((player) => `${player} misses a turn.`),
  ];
  return sentences.filter(Boolean).join(" ");
}
