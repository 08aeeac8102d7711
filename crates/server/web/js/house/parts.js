// The fields for values that hold others: a table, a list of tables, and values under names.

import { capitalised } from "../announce.js";
import { button, oneTap, select } from "../controls.js";
import { assign, h } from "../dom.js";
import { alternativesOf, choicesOf, resolve } from "../settings/keys.js";
import { plainFields } from "./values.js";

/** @import { Key, Takes } from "../settings/keys.js" */
/** @import { Slot } from "./slot.js" */

/** The form has no field for a value. The message is its name. */
export class Unshowable extends Error {}

const ABOUT_WEIGHTS =
  "Weights say how often each option comes up: 7 against 3 is 7 times in 10. " +
  "The figures and the bots go by them.";

/**
 * What a field holds when it has just been added.
 * @param {Takes} described
 * @param {string} [text] For a text.
 * @returns {unknown}
 */
function initial(described, text = "Your words") {
  const [takes] = alternativesOf(described);
  if (choicesOf(takes).length > 0) return choicesOf(takes)[0].word;
  switch (takes.kind) {
    case "text":
      return text;
    case "whole":
      return Math.max(1, takes.min);
    case "weight":
      return 1;
    case "list":
      return Array.from({ length: Math.max(1, takes.min) }, (_, index) =>
        initial(takes.of, `Option ${index + 1}`),
      );
    case "table":
      return Object.fromEntries(
        takes.keys
          .filter((key, index) => key.is_required || index === 0)
          .map((key) => [key.name, initial(key.takes, text)]),
      );
    default:
      return true;
  }
}

/**
 * @param {Slot} slot
 * @param {string} focus Where to go on.
 */
function remover(slot, focus) {
  const remove = oneTap(() => slot.reshape(undefined, focus));
  return button(`Remove: ${slot.label}`, remove, { icon: "close", class: "icon-only quiet" });
}

/**
 * One line of a sentence. A value that holds others goes under it.
 * @param {Node} lead
 * @param {Slot} slot
 * @param {string | false} focus Where to go once it is removed, unless it cannot be.
 */
function clause(lead, slot, focus) {
  const plain = plainFields(slot);
  return h(
    "div",
    { class: "clause" },
    h("div", { class: "words" }, lead, ...(plain ?? [])),
    focus && remover(slot, focus),
    !plain && h("div", { class: "nested" }, ...fieldsOf(slot)),
  );
}

/**
 * A menu whose choice acts at once.
 * @param {Slot} slot
 * @param {string} caption
 * @param {[value: string, label: string][]} choices
 * @param {(value: string) => void} onChoose
 */
function adder(slot, caption, choices, onChoose) {
  const menu = select([["", `${caption}…`], ...choices]);
  menu.addEventListener("change", () => onChoose(menu.value));
  return assign(menu, {
    class: "adder",
    "aria-label": `${caption}: ${slot.label}`,
    "data-path": `${slot.path}:add`,
    hidden: choices.length === 0,
  });
}

/**
 * @param {Slot} slot
 * @param {Key[]} keys
 */
export function requireKnownKeys(slot, keys) {
  const stranger = Object.keys(slot.value ?? {}).find(
    (name) => !keys.some((it) => it.name === name),
  );
  if (stranger) throw new Unshowable(stranger);
}

/**
 * Whether a key is worth offering in this form: it fits the rule's moment, and can have a value.
 * @param {Key} key
 * @param {Slot} slot
 */
function isOffered({ at, takes }, { form }) {
  const described = resolve(takes);
  if (described.kind === "map" && form.counters.length === 0) return false;
  if (described.kind === "list" && resolve(described.of).kind === "pair") return false;
  return at.length === 0 || at.includes(form.value.on);
}

/**
 * @param {Slot} slot
 * @param {Key[]} keys
 * @param {string} [caption] Of the menu of further keys.
 */
export function tableFields(slot, keys, caption = "Add") {
  requireKnownKeys(slot, keys);
  const has = (/** @type {Key} */ { name }) => slot.value?.[name] !== undefined;
  const child = (/** @type {Key} */ { name, takes, label }) => slot.child(name, takes, label);
  const offered = keys.filter((key) => !has(key) && isOffered(key, slot));
  const add = (/** @type {string} */ index) => {
    const added = child(offered[Number(index)]);
    const takes = resolve(added.takes);
    const value =
      takes.kind === "map" ? { [slot.form.counters[0]]: initial(takes.of) } : initial(added.takes);
    added.reshape(value, added.path);
  };
  return [
    ...keys
      .filter(has)
      .map((key) =>
        clause(h("span", {}, key.label), child(key), !key.is_required && `${slot.path}:add`),
      ),
    adder(
      slot,
      caption,
      offered.map(({ label }, index) => [String(index), label]),
      add,
    ),
  ];
}

/**
 * @param {Slot} slot
 * @param {{of: Takes, max: number | null}} takes
 */
function optionFields(slot, { of, max }) {
  const { length } = slot.value;
  const option = (/** @type {number} */ index) => slot.child(index, of, `option ${index + 1}`);
  const add = () =>
    slot.reshape([...slot.value, initial(of, `Option ${length + 1}`)], option(length).path);
  const more = button("Add an option", oneTap(add), { icon: "plus", class: "quiet" });
  const isWeighted = slot.value.some((/** @type {object} */ one) => "weight" in one);
  return [
    ...Array.from({ length }, (_, index) =>
      h(
        "div",
        {
          class: "clause option-form",
          role: "group",
          "aria-label": capitalised(option(index).label),
        },
        h("div", { class: "part" }, ...fieldsOf(option(index))),
        remover(option(index), `${slot.path}:add`),
      ),
    ),
    h("p", { class: "muted", hidden: !isWeighted }, ABOUT_WEIGHTS),
    assign(more, { "data-path": `${slot.path}:add`, hidden: length === max }),
  ];
}

/**
 * A line for each name that a map has.
 * @param {Slot} slot
 * @param {Takes} of
 */
export function entryFields(slot, of) {
  return Object.keys(slot.value ?? {}).map((name) =>
    clause(h("bdi", {}, name), slot.child(name, of, `${slot.label} ${name}`), `${slot.path}:add`),
  );
}

/**
 * Within a rule, the names in a map are those of counters.
 * @param {Slot} slot
 * @param {Takes} of
 */
function counterFields(slot, of) {
  const unused = slot.form.counters.filter((name) => !Object.hasOwn(slot.value, name));
  const add = (/** @type {string} */ name) =>
    slot.reshape({ ...slot.value, [name]: initial(of) }, `${slot.path}/${name}`);
  return [
    ...entryFields(slot, of),
    adder(
      slot,
      "Add a counter",
      unused.map((name) => [name, name]),
      add,
    ),
  ];
}

/**
 * @param {Slot} slot
 * @returns {Node[]}
 * @throws {Unshowable}
 */
export function fieldsOf(slot) {
  const takes = resolve(slot.takes);
  if (takes.kind === "table") return tableFields(slot, takes.keys);
  if (takes.kind === "map") return counterFields(slot, takes.of);
  if (takes.kind === "list" && resolve(takes.of).kind === "table") return optionFields(slot, takes);
  throw new Unshowable(slot.label);
}
