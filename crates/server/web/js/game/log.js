// The latest rolls, newest first.

import { pawnBadge } from "../board/pawns.js";
import { h, nameText } from "../dom.js";
import { icon } from "../icons.js";
import { describe } from "./words.js";

/** @import { IconName } from "../icons.js" */
/** @import { Turn } from "../types.js" */

export const ROLLS_LOGGED = 100;

/** @type {Record<string, IconName | undefined>} */
const ICONS = { ladder: "ladder", snake: "snake", win: "trophy" };

export class Log {
  #list = h("ol", {});
  element = h(
    "div",
    { class: "log", role: "region", "aria-label": "Rolls, newest first", tabindex: 0 },
    this.#list,
  );

  /**
   * @param {Turn} turn
   * @param {number} seat
   */
  add(turn, seat) {
    const sentence = h("span", {}, h("strong", {}, nameText(turn.player)), " ", describe(turn));
    const mark = ICONS[turn.reason];
    this.#list.prepend(
      h("li", { value: turn.number }, pawnBadge(turn.player, seat), sentence, mark && icon(mark)),
    );
    if (this.#list.childElementCount > ROLLS_LOGGED) this.#list.lastElementChild?.remove();
  }
}
