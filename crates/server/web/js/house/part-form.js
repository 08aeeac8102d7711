// A form for one part of a design, such as a house rule, made from the description of its keys.

import { fill, h } from "../dom.js";
import { Unshowable, fieldsOf } from "./parts.js";
import { Slot } from "./slot.js";

/** @import { Takes } from "../settings/keys.js" */

export class PartForm {
  element = h("div", { class: "part-form" });
  /** @type {any} */
  value;
  /** @type {string[]} The names of the design's counters, for the menus. */
  counters = [];
  #isBuilt = false;
  #onChange;
  #build;

  /**
   * @param {Takes} takes
   * @param {string} label
   * @param {object} handlers
   * @param {(value: any) => void} handlers.onChange
   * @param {(slot: Slot) => void} [handlers.onPickCells]
   * @param {(slot: Slot) => Node[]} [handlers.build] Lays out the fields.
   */
  constructor(takes, label, { onChange, onPickCells = () => {}, build = fieldsOf }) {
    this.root = new Slot(this, [], takes, label);
    this.#onChange = onChange;
    this.onPickCells = onPickCells;
    this.#build = build;
  }

  /**
   * What the form itself has just set leaves its fields alone, and so the focus too.
   * @param {unknown} value
   * @param {string[]} [counters]
   */
  show(value, counters = []) {
    const isNews =
      JSON.stringify([value, counters]) !== JSON.stringify([this.value, this.counters]);
    this.value = value;
    this.counters = counters;
    if (isNews || !this.#isBuilt) this.rebuild();
  }

  /** @param {unknown} value */
  commit(value) {
    this.value = value;
    this.#onChange(value);
  }

  /** @param {string} [focus] The field to go to is the first whose path begins so. */
  rebuild(focus) {
    this.#isBuilt = true;
    try {
      fill(this.element, ...this.#build(this.root));
    } catch (error) {
      if (!(error instanceof Unshowable)) throw error;
      const why = `This form cannot show “${error.message}”, so all of this is kept as it is.`;
      fill(this.element, h("p", { class: "muted" }, `${why} Download the file to change it.`));
    }
    if (focus === undefined) return;
    const field = this.element.querySelector(`[data-path^="${CSS.escape(focus)}"]`);
    if (field instanceof HTMLElement) field.focus();
    if (field instanceof HTMLInputElement) field.select();
  }
}
