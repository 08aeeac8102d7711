// A game in words. What a roll did is for the server to say.

import { h, nameText } from "../dom.js";

/** @import { Turn } from "../types.js" */

/** @param {number} cell */
export function cellName(cell) {
  return cell === 0 ? "the start" : String(cell);
}

/**
 * The sentence for a roll, with the player's name set apart.
 * @param {Turn} turn
 */
export function describe({ player, sentence, by }) {
  const isNamed = sentence.startsWith(player);
  return h(
    "span",
    {},
    isNamed && h("strong", {}, nameText(player)),
    isNamed ? sentence.slice(player.length) : sentence,
    by === "timer" && " The time ran out, so the timer rolled.",
  );
}
