// The jumps that are to stay when the rest are generated.

import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { jumpKind } from "../settings/labels.js";
import { jumpName } from "./edits.js";

/** @import { Game, Jump } from "../types.js" */

/** The server generates no board with more. */
const MOST_OFFERED = 100;

export class KeptJumps {
  element = h("div", { class: "kept", role: "group", "aria-label": "Jumps to keep" });
  /** @type {Set<string>} */
  #ticked = new Set();
  #shown = "";

  /** @param {Game} game */
  of({ jumps }) {
    return jumps.filter((jump) => this.#ticked.has(String(jump)));
  }

  /** @param {Game} game */
  show({ jumps }) {
    if (String(jumps) === this.#shown) return;
    this.#shown = String(jumps);
    fill(this.element, ...jumps.slice(0, MOST_OFFERED).map((jump) => this.#box(jump)));
  }

  /** @param {Jump} jump */
  #box(jump) {
    const [key, name] = [String(jump), `Keep the ${jumpName(jump)}`];
    const box = h("input", {
      type: "checkbox",
      checked: this.#ticked.has(key),
      "aria-label": name,
    });
    box.addEventListener("change", () => this.#ticked[box.checked ? "add" : "delete"](key));
    return h("label", { class: "check" }, box, icon(jumpKind(jump)), jump.join(" → "));
  }
}
