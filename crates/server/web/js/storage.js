// What this browser remembers between visits.

import { toast } from "./announce.js";

/**
 * Holds what the browser refused to store, so that the page still works until it is closed.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function load(key, fallback) {
  try {
    return (
      JSON.parse(unsaved.get(key) ?? localStorage.getItem(`ladders.${key}`) ?? "null") ?? fallback
    );
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(`ladders.${key}`, text);
    unsaved.delete(key);
  } catch {
    if (unsaved.size === 0) toast("This browser is not saving, so a reload will lose your place.");
    unsaved.set(key, text);
  }
}
