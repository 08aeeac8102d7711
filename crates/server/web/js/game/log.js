// The latest rolls, newest first.

import { pawnBadge } from "../board/pawns.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { describe } from "./words.js";

/** @import { IconName } from "../icons.js" */
/** @import { Turn } from "../types.js" */

export const ROLLS_LOGGED = 100;

/** @type {Record<string, IconName | undefined>} */
const ICONS = { ladder: "ladder", snake: "snake", win: "trophy" };

export class Log {
  #names;
  #list = h("ol", {});
  element = h(
    "div",
    { class: "log", role: "region", "aria-label": "Rolls, newest first", tabindex: 0 },
    this.#list,
  );

  /** @param {string[]} names In seat order. */
  constructor(names) {
    this.#names = names;
  }

  /** @param {Turn} turn */
  add(turn) {
    const badge = pawnBadge(turn.player, this.#names);
    const mark = ICONS[turn.reason];
    this.#list.prepend(h("li", { value: turn.number }, badge, describe(turn), mark && icon(mark)));
    if (this.#list.childElementCount > ROLLS_LOGGED) this.#list.lastElementChild?.remove();
  }
}
