// The design and its edits, which can be undone and are kept over a reload. All tabs share them.

import { load, save } from "../storage.js";

/** @import { Game } from "../types.js" */

/**
 * @typedef {object} Saved
 * @property {Game[]} versions Oldest first.
 * @property {number} at The version on show.
 */

const VERSIONS_KEPT = 200;

/** Browsers store about five million characters for a site, and the seats need room too. */
const CHARACTERS_KEPT = 1_500_000;

/** @returns {Saved | undefined} */
function saved() {
  return load("design", undefined);
}

/** The design that this browser holds, if any. */
export function savedDesign() {
  const design = saved();
  return design?.versions[design.at];
}

export class DesignHistory {
  #design;

  /** @param {Game} first The design to begin with, if none is saved. */
  constructor(first) {
    const stored = saved();
    this.#design = stored ?? { versions: [first], at: 0 };
    if (!stored) save("design", this.#design);
  }

  /** Takes up what another tab has saved, and tells whether there was anything. */
  catchUp() {
    const stored = saved();
    if (!stored || JSON.stringify(stored) === JSON.stringify(this.#design)) return false;
    this.#design = stored;
    return true;
  }

  get game() {
    return this.#design.versions[this.#design.at];
  }

  /** @param {-1 | 1} step Back to undo, forward to redo. */
  canMove(step) {
    return this.#design.at + step in this.#design.versions;
  }

  /** @param {-1 | 1} step */
  move(step) {
    this.catchUp();
    if (this.canMove(step)) this.#design.at += step;
    save("design", this.#design);
  }

  /** @param {Game} game */
  push(game) {
    this.catchUp();
    const text = JSON.stringify(game);
    if (text === JSON.stringify(this.game)) return;
    const longest = Math.max(text.length, JSON.stringify(this.game).length);
    const room = Math.max(2, Math.min(VERSIONS_KEPT, Math.floor(CHARACTERS_KEPT / longest)));
    this.#design.versions = [...this.#design.versions.slice(0, this.#design.at + 1), game].slice(
      -room,
    );
    this.#design.at = this.#design.versions.length - 1;
    save("design", this.#design);
  }
}
