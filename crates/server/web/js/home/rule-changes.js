// What the user has changed of a board's dice and rules, so that it can follow them to another.

/** @import { Game } from "../types.js" */
/** @typedef {{dice?: Game["dice"], rules: Partial<Game["rules"]>}} RuleChanges */

/**
 * @param {unknown} a
 * @param {unknown} b
 */
function differ(a, b) {
  return JSON.stringify(a) !== JSON.stringify(b);
}

/**
 * `changes`, with what an edit from `before` to `after` adds. The dice count as one setting.
 * @param {RuleChanges | undefined} changes
 * @param {Game} before
 * @param {Game} after
 * @returns {RuleChanges}
 */
export function withEdit(changes, before, after) {
  const old = new Map(Object.entries(before.rules));
  const edited = Object.entries(after.rules).filter(([key, value]) => differ(value, old.get(key)));
  return {
    dice: differ(before.dice, after.dice) ? after.dice : changes?.dice,
    rules: { ...changes?.rules, ...Object.fromEntries(edited) },
  };
}

/**
 * @param {Game} game
 * @param {RuleChanges | undefined} changes
 * @returns {Game}
 */
export function changed(game, changes) {
  return { ...game, dice: changes?.dice ?? game.dice, rules: { ...game.rules, ...changes?.rules } };
}
