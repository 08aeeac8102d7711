// The server's description of a game file's keys, from which forms and summaries are built.

import { persist } from "../request.js";

/** @typedef {{word: string, label: string, phrase: string}} Choice */
/** @typedef {{name: string, label: string, about: string, takes: Takes}} Key */

/**
 * @typedef {{kind: "text", max: number}
 *   | {kind: "whole", min: number, max: number}
 *   | {kind: "weight" | "switch"}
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
 * The keys within the top-level table of this name.
 * @param {string} name
 */
export function keysUnder(name) {
  const takes = described?.keys.find((key) => key.name === name)?.takes;
  return takes?.kind === "table" ? takes.keys : [];
}

/**
 * The words that a value may be.
 * @param {Takes} takes
 * @returns {Choice[]}
 */
export function choicesOf(takes) {
  if (takes.kind === "either") return takes.of.flatMap(choicesOf);
  return takes.kind === "word" ? takes.choices : [];
}
