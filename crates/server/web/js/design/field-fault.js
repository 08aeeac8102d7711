// Repeats a fault under the field that caused it, since the list of faults may be out of sight.

import { fill, h } from "../dom.js";
import { notice } from "../faults.js";

/** @import { Fault } from "../types.js" */

export class FieldFault {
  #element = h("div", { class: "field-fault", "aria-hidden": "true" });
  /** @type {Element | null} Where the latest edit was typed, if it was. */
  #source = null;
  /** @type {string[]} */
  #known = [];

  /** @param {HTMLElement} container Has the fields. */
  watch(container) {
    /** @param {Event} event */
    const note = ({ target }) => {
      if (target instanceof Element)
        this.#source = target.closest(".jumps, .field, form, .rule-line, .part-form");
    };
    for (const type of ["change", "submit"]) container.addEventListener(type, note, true);
  }

  /** @param {Fault[]} faults */
  show(faults) {
    const messages = faults.map(({ message }) => message);
    const fresh = messages.find((message) => !this.#known.includes(message));
    const source = this.#source?.closest(".inline-form") ?? this.#source;
    if (fresh && source?.isConnected) {
      source.after(fill(this.#element, notice("fault", fresh)));
      this.#element.dataset.message = fresh;
      this.#element.scrollIntoView({ block: "nearest" });
    } else if (!messages.includes(this.#element.dataset.message ?? "")) this.#element.remove();
    this.#known = messages;
    this.#source = null;
  }
}
