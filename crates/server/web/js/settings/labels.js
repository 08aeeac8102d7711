// The words for a game's settings.

import { h } from "../dom.js";
import { counted } from "../format.js";

/** @import { Game } from "../types.js" */
/** @typedef {[value: string, label: string][]} Choices */

/** @type {Record<"overshoot" | "streak_penalty" | "collision" | "finish", Choices>} */
export const CHOICES = {
  overshoot: [
    ["stay", "Stay put"],
    ["bounce", "Bounce back"],
    ["allow", "Finish anyway"],
  ],
  streak_penalty: [
    ["forfeit", "Lose that roll"],
    ["rewind", "Lose them all"],
    ["restart", "Back to start"],
  ],
  collision: [
    ["share", "Share the cell"],
    ["bump", "Bump to start"],
    ["swap", "Swap places"],
  ],
  finish: [
    ["first", "One finishes"],
    ["ranked", "All are ranked"],
  ],
};

/** @type {Record<string, string>} */
const PHRASES = {
  stay: "Exact roll to finish",
  bounce: "Bounce off the goal",
  allow: "Any roll finishes",
  bump: "Bump rivals to the start",
  swap: "Swap places with rivals",
  ranked: "Play on for every place",
  forfeit: "lose the roll",
  rewind: "lose them all",
  restart: "back to the start",
};

/**
 * Which of the two a jump is drawn as.
 * @param {[number, number]} jump
 */
export function jumpKind([from, to]) {
  return to < from ? "snake" : "ladder";
}

/** @param {Game} game */
export function gameTitle(game) {
  return game.name ?? "Snakes and Ladders";
}

/**
 * A board in a few words.
 * @param {Game} game
 */
export function boardSummary({ size, jumps }) {
  const snakes = jumps.filter((jump) => jumpKind(jump) === "snake").length;
  return [
    counted(size, "cell"),
    counted(snakes, "snake"),
    counted(jumps.length - snakes, "ladder"),
  ].join(", ");
}

/**
 * A short phrase for the dice and for each rule that is in force.
 * @param {Game} game
 */
export function ruleChips({ dice, rules }) {
  const kind = dice.weights ? "weighted " : dice.crooked ? "crooked " : "";
  const sides = dice.sides === 6 ? "" : ` of ${dice.sides} sides`;
  const extra = Array.isArray(rules.extra_roll) ? rules.extra_roll.join(" or ") : rules.extra_roll;
  const rollsAgain = extra !== "never" && extra !== "";
  const phrases = [
    dice.outcomes
      ? "Special dice"
      : `${dice.count} ${kind}${dice.count === 1 ? "die" : "dice"}${sides}`,
    PHRASES[rules.overshoot],
    rollsAgain && `Roll again on ${extra}`,
    rollsAgain &&
      rules.streak_limit !== "none" &&
      `${rules.streak_limit} in a row: ${PHRASES[rules.streak_penalty]}`,
    rules.entry.length > 0 && `Start with ${rules.entry.join(" or ")}`,
    rules.skip_cells.length > 0 && counted(rules.skip_cells.length, "miss-a-turn cell"),
    rules.again_cells.length > 0 && counted(rules.again_cells.length, "roll-again cell"),
    PHRASES[rules.collision],
    PHRASES[rules.finish],
  ];
  return h(
    "ul",
    { class: "chips", "aria-label": "Rules" },
    ...phrases.map((phrase) => phrase && h("li", {}, phrase)),
  );
}
