// One house rule in the list: its sentence, and the form that opens under it.

import { capitalised } from "../announce.js";
import { button, enable, oneTap } from "../controls.js";
import { assign, fill, h, nameText } from "../dom.js";
import { resolve } from "../settings/keys.js";
import { PartForm } from "./part-form.js";
import { requireKnownKeys, tableFields } from "./parts.js";
import { plainFields } from "./values.js";

/** @import { Takes } from "../settings/keys.js" */
/** @import { HouseRule } from "../types.js" */
/** @import { Slot } from "./slot.js" */

/**
 * A line for each key of a rule, whether it has a value yet or not.
 * @param {Slot} rule
 */
function ruleFields(rule) {
  const takes = resolve(rule.takes);
  const keys = takes.kind === "table" ? takes.keys : [];
  requireKnownKeys(rule, keys);
  return keys.map((key) => {
    const [slot, part] = [rule.child(key.name, key.takes, key.label), resolve(key.takes)];
    const fields = part.kind === "table" ? tableFields(slot, part.keys) : (plainFields(slot) ?? []);
    return h(
      "div",
      { class: "rule-line", role: "group", "aria-label": `${key.label}…` },
      h("strong", {}, capitalised(key.label)),
      h("div", {}, ...fields),
    );
  });
}

/**
 * @typedef {object} RowActions
 * @property {(rule: HouseRule) => void} onChange
 * @property {(slot: Slot) => void} onPickCells
 * @property {() => void} onToggle
 * @property {(step: -1 | 1) => void} onMove
 * @property {() => void} onRemove
 */

export class RuleRow {
  #name = h("strong", {});
  #sentence = h("p", { class: "muted" });
  #buttons;

  /**
   * @param {Takes} takes What a rule is.
   * @param {RowActions} actions
   */
  constructor(takes, { onChange, onPickCells, onToggle, onMove, onRemove }) {
    this.form = new PartForm(takes, "rule", { onChange, onPickCells, build: ruleFields });
    const small = "icon-only quiet";
    this.#buttons = {
      edit: button("Edit", onToggle, { icon: "edit", class: small }),
      up: button(
        "Move up",
        oneTap(() => onMove(-1)),
        { icon: "up", class: small },
      ),
      down: button(
        "Move down",
        oneTap(() => onMove(1)),
        { icon: "down", class: small },
      ),
      remove: button("Remove", oneTap(onRemove), { icon: "close", class: small }),
    };
    const head = h("div", { class: "rule-head" }, this.#name, ...Object.values(this.#buttons));
    this.element = h("li", {}, head, this.#sentence, this.form.element);
  }

  /**
   * @param {HouseRule} rule
   * @param {{isFirst: boolean, isLast: boolean, isOpen: boolean, counters: string[]}} place
   */
  show(rule, { isFirst, isLast, isOpen, counters }) {
    fill(this.#name, nameText(rule.name ?? ""));
    for (const control of Object.values(this.#buttons))
      assign(control, { "aria-label": `${control.title}: ${rule.name}` });
    enable(this.#buttons.up, !isFirst);
    enable(this.#buttons.down, !isLast);
    assign(this.#buttons.edit, { "aria-expanded": String(isOpen) });
    this.form.element.hidden = !isOpen;
    if (isOpen) this.form.show(rule, counters);
  }

  /** @param {string} sentence */
  tell(sentence) {
    fill(this.#sentence, nameText(sentence));
  }

  /** @param {"edit" | "up" | "down"} name */
  focus(name) {
    this.#buttons[name].focus();
  }
}
