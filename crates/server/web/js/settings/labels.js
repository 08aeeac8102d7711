// The words for a game's settings.

import { capitalised } from "../announce.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import { choicesOf, keysUnder } from "./keys.js";

/** @import { Game, Played } from "../types.js" */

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
 * @param {Played} [played] What the server makes of its rules, once that is known.
 */
export function ruleChips(game, played) {
  const [{ dice }, { rules }, own] = [game, played ?? game, played?.custom ?? []];
  const kind = dice.weights ? "weighted " : dice.crooked ? "crooked " : "";
  const sides = dice.faces
    ? ` of ${dice.faces.join(", ")}`
    : dice.sides === 6
      ? ""
      : ` of ${dice.sides} sides`;
  const extra = Array.isArray(rules.extra_roll) ? rules.extra_roll.join(" or ") : rules.extra_roll;
  const rollsAgain = extra !== "never" && extra !== "";
  /** @type {Record<string, (phrase: string) => string | false>} */
  const special = {
    extra_roll: () => rollsAgain && `Roll again on ${extra}`,
    streak_penalty: (phrase) =>
      rollsAgain && rules.streak_limit !== "none" && `${rules.streak_limit} in a row: ${phrase}`,
    entry: () => rules.entry.length > 0 && `Start with ${rules.entry.join(" or ")}`,
    skip_cells: () =>
      rules.skip_cells.length > 0 && counted(rules.skip_cells.length, "miss-a-turn cell"),
    again_cells: () =>
      rules.again_cells.length > 0 && counted(rules.again_cells.length, "roll-again cell"),
  };
  const phrases = [
    dice.outcomes
      ? "Special dice"
      : `${dice.count} ${kind}${dice.count === 1 ? "die" : "dice"}${sides}`,
    game.goal !== undefined && `Goal on cell ${game.goal}`,
    ...keysUnder("rules").map(({ name, label, takes }) => {
      const policy = own.find(({ slot }) => slot === name);
      if (policy) return `${label}: ${policy.name}`;
      const choice = choicesOf(takes).find(({ word }) => word === rules[name]);
      const phrase = (game.goal !== undefined && choice?.early_goal_phrase) || choice?.phrase || "";
      return special[name]?.(phrase) ?? phrase;
    }),
    ...own.map(({ slot, name }) => !(slot in rules) && capitalised(name)),
    game.house_rules && counted(game.house_rules.length, "house rule"),
  ];
  return h(
    "ul",
    { class: "chips", "aria-label": "Rules" },
    ...phrases.filter(Boolean).map((phrase) => h("li", {}, phrase)),
  );
}
