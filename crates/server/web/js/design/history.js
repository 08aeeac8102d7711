// The design and its edits, which can be undone and are kept over a reload.

import { load, save } from "../storage.js";

/** @import { Game } from "../types.js" */

/**
 * @typedef {object} Saved
 * @property {Game[]} versions Oldest first.
 * @property {number} at The version on show.
 * @property {Game} [drawn] The last one that the server accepted, to draw beneath one with faults.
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
    this.#design = saved() ?? { versions: [first], at: 0 };
    this.#design.drawn ??= first;
  }

  get game() {
    return this.#design.versions[this.#design.at];
  }

  get drawn() {
    return this.#design.drawn ?? this.game;
  }

  set drawn(game) {
    this.#design.drawn = game;
    save("design", this.#design);
  }

  /** @param {-1 | 1} step Back to undo, forward to redo. */
  canMove(step) {
    return this.#design.at + step in this.#design.versions;
  }

  /** @param {-1 | 1} step */
  move(step) {
    if (this.canMove(step)) this.#design.at += step;
    save("design", this.#design);
  }

  /** @param {Game} game */
  push(game) {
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
