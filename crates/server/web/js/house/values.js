// The field for one plain value, chosen by the server's description of what a key takes.

import { explain } from "../announce.js";
import { button, numberInput, select } from "../controls.js";
import { assign, h } from "../dom.js";
import { alternativesOf, choicesOf, resolve } from "../settings/keys.js";
import { cardsAsText, parseCards } from "./cards.js";
import { NUMBERS_PATTERN, parseNumbers } from "./numbers.js";

/** @import { Takes } from "../settings/keys.js" */
/** @import { Slot } from "./slot.js" */

/**
 * @template {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control
 * @param {Control} control
 * @param {Slot} slot
 * @param {string} text How the slot's value shows.
 * @param {(text: string) => unknown} parse It throws if the text cannot be used.
 */
function bind(control, slot, text, parse) {
  assign(control, { "aria-label": slot.label, "data-path": slot.path }).value = text;
  control.addEventListener("input", () => control.setCustomValidity(""));
  control.addEventListener("change", () => {
    let value;
    try {
      value = parse(control.value);
    } catch (error) {
      control.setCustomValidity(explain(error));
    }
    if (control.reportValidity()) slot.set(value);
  });
  return control;
}

/**
 * @param {Slot} slot
 * @param {{min: number, max: number}} bounds
 */
function wholeField(slot, { min, max }) {
  // A phone's numeric keys have no minus.
  const input = numberInput({ min, max, inputmode: min < 0 ? undefined : "numeric" });
  return bind(input, slot, String(slot.value), Number);
}

/** @param {Slot} slot */
function numbersField(slot) {
  const input = h("input", {
    type: "text",
    required: true,
    pattern: NUMBERS_PATTERN,
    title: "Numbers or ranges, such as 5, 9, 94-99",
  });
  return bind(input, slot, slot.value.join(", "), parseNumbers);
}

/**
 * A menu of words, and a field for a number if that may stand in their place.
 * @param {Slot} slot
 * @param {Takes} takes
 */
function wordField(slot, takes) {
  const whole = alternativesOf(takes).find((other) => other.kind === "whole");
  const isNumber = whole !== undefined && typeof slot.value === "number";
  const menu = select(choicesOf(takes).map(({ word, label }) => [word, label]));
  if (whole)
    menu.prepend(h("option", { value: "" }, slot.takesName === "place" ? "cell" : "number"));
  assign(menu, { "aria-label": slot.label, "data-path": `${slot.path}:word` });
  menu.value = isNumber ? "" : slot.value;
  menu.addEventListener("change", () => slot.reshape(menu.value || 1, `${slot.path}:word`));
  return isNumber ? [menu, wholeField(slot, whole)] : [menu];
}

/** @param {Slot} slot */
function cardsField(slot) {
  const area = h("textarea", { rows: 5, required: true, wrap: "off", spellcheck: "false" });
  const help = "Paste two columns from a spreadsheet, or type a line for each: question | answer";
  return [bind(area, slot, cardsAsText(slot.value), parseCards), h("p", { class: "muted" }, help)];
}

/**
 * @param {Slot} slot
 * @returns {Node[] | undefined} Nothing if the value is not a plain one.
 */
export function plainFields(slot) {
  const { value, takesName } = slot;
  const takes = resolve(slot.takes);
  if (takesName === "cards") return cardsField(slot);
  if (takesName === "cells")
    return [numbersField(slot), button("Pick", () => slot.pickCells(), { icon: "pick" })];
  if (choicesOf(takes).length > 0) return wordField(slot, takes);
  if (Array.isArray(value) && value.every((item) => typeof item !== "object"))
    return [numbersField(slot)];
  switch (takes.kind) {
    case "text": {
      const input = h("input", { type: "text", required: true, autocomplete: "off" });
      return [bind(input, slot, value, (text) => text.trim())];
    }
    case "whole":
      return [wholeField(slot, takes)];
    case "weight":
      return [
        bind(numberInput({ step: "any", inputmode: "decimal" }), slot, String(value), Number),
      ];
    case "switch": {
      const menu = select([
        ["true", "yes"],
        ["false", "no"],
      ]);
      return [bind(menu, slot, String(value), (text) => text === "true")];
    }
    default:
      return undefined;
  }
}
