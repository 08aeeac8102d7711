// A design's counters and its labels: values under names that the user chooses.

import { field, form, numberInput } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { keyNamed, resolve } from "../settings/keys.js";
import { PartForm } from "./part-form.js";
import { entryFields } from "./parts.js";

/** @import { Edit, Fields } from "../settings/form.js" */

/**
 * @param {"counters" | "labels"} key
 * @param {string} label Stands before a name, for a screen reader.
 * @param {(edit: Edit) => void} onEdit
 * @param {HTMLElement[]} fields Of the form that adds one.
 * @param {() => [name: string, value: unknown]} read What those fields hold.
 * @returns {Fields}
 */
function namedFields(key, label, onEdit, fields, read) {
  const takes = resolve(keyNamed(key).takes);
  const part = new PartForm(takes, label, {
    onChange: (value) => onEdit((game) => (game[key] = value)),
    build: (slot) => entryFields(slot, takes.kind === "map" ? takes.of : takes),
  });
  const submit = h(
    "button",
    { class: "button icon-only" },
    icon("plus"),
    h("span", {}, `Add the ${label}`),
  );
  const adder = form({ class: "inline-form" }, add, ...fields, submit);
  function add() {
    const [name, value] = read();
    part.root.reshape({ ...part.value, [name]: value });
    adder.reset();
    adder.querySelector("input")?.focus();
  }
  return {
    element: h("div", { class: "stack" }, part.element, adder),
    show: (game) => part.show(game[key]),
  };
}

/** @param {(edit: Edit) => void} onEdit */
export function counterFields(onEdit) {
  const name = h("input", { type: "text", required: true, autocomplete: "off" });
  const most = numberInput({ min: 1, value: 1 });
  const fields = [field("New counter", name), field("Counts up to", most)];
  return namedFields("counters", "counter", onEdit, fields, () => [
    name.value.trim(),
    { max: most.valueAsNumber },
  ]);
}

/** @param {(edit: Edit) => void} onEdit */
export function labelFields(onEdit) {
  const cell = numberInput({ min: 1 });
  const text = h("input", { type: "text", required: true, autocomplete: "off" });
  const fields = [field("On cell", cell), field("New label", text)];
  return namedFields("labels", "label", onEdit, fields, () => [
    String(cell.valueAsNumber),
    text.value.trim(),
  ]);
}
