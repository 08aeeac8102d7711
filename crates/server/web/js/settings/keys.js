// The server's description of a game file's keys, from which forms and summaries are built.

import { persist } from "../request.js";

/** @typedef {{word: string, label: string, phrase: string, early_goal_phrase?: string}} Choice */
/** @typedef {{name: string, label: string, about: string, is_required: boolean, at: string[], takes: Takes}} Key */

/**
 * @typedef {{kind: "text", max: number}
 *   | {kind: "whole", min: number, max: number}
 *   | {kind: "weight" | "switch" | "range"}
 *   | {kind: "word", choices: Choice[]}
 *   | {kind: "list", of: Takes, min: number, max: number | null}
 *   | {kind: "pair" | "either", of: Takes[]}
 *   | {kind: "map", pattern: string, of: Takes}
 *   | {kind: "table", keys: Key[]}
 *   | {kind: "named", name: string}} Takes
 */

/** @type {{keys: Key[], definitions: Record<string, Takes>} | undefined} */
let described;

/** Fetches the description, once. The other functions here need it. */
export async function loadKeys() {
  described ??= await persist("GET", "v1/keys");
}

/**
 * A key of the top level.
 * @param {string} name
 */
export function keyNamed(name) {
  const key = described?.keys.find((key) => key.name === name);
  if (!key) throw new Error(`the server describes no key ${name}`);
  return key;
}

/**
 * What a name stands for.
 * @param {Takes} takes
 * @returns {Takes}
 */
export function resolve(takes) {
  return takes.kind === "named" && described ? resolve(described.definitions[takes.name]) : takes;
}

/**
 * Each kind of value that will do.
 * @param {Takes} takes
 * @returns {Takes[]}
 */
export function alternativesOf(takes) {
  const resolved = resolve(takes);
  return resolved.kind === "either" ? resolved.of.flatMap(alternativesOf) : [resolved];
}

/**
 * The keys within the top-level table of this name.
 * @param {string} name
 */
export function keysUnder(name) {
  const { takes } = keyNamed(name);
  return takes.kind === "table" ? takes.keys : [];
}

/**
 * The words that a value may be.
 * @param {Takes} takes
 * @returns {Choice[]}
 */
export function choicesOf(takes) {
  return alternativesOf(takes).flatMap((one) => (one.kind === "word" ? one.choices : []));
}

/**
 * A message for the page's user. Where it quotes a setting as a file has it, such as
 * `overshoot = "bounce"`, it names the control; advice about a flag of the command is left out.
 * @param {string} message
 */
export function inPageWords(message) {
  const keys = described ? [...described.keys, ...keysUnder("rules"), ...keysUnder("dice")] : [];
  return message
    .replace(/; [^;]* --[a-z][^;]*$/, "")
    .replace(/`?\b(\w+) = ("\w+"|\[[\d, ]*\]|\d+)`?/g, (setting, name, written) => {
      const key = keys.find((key) => key.name === name);
      const value = written.replace(/["[\]]/g, "");
      const choice = key && choicesOf(key.takes).find(({ word }) => word === value);
      return key ? `“${key.label}” set to “${choice?.label ?? value}”` : setting;
    });
}
