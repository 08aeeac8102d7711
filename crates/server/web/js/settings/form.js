// The fields for a game's dice and rules. The server judges the values; this only collects them.

import { field, numberInput, select } from "../controls.js";
import { h } from "../dom.js";
import { choicesOf, keysUnder } from "./keys.js";

/** @import { Game } from "../types.js" */
/** @import { Key } from "./keys.js" */
/** @typedef {(game: Game) => void} Edit Changes a copy of the game. */
/** @typedef {{element: HTMLElement, show: (game: Game) => void}} Fields */

/**
 * One field, and how it reads and writes a game.
 * @typedef {object} Setting
 * @property {string} label
 * @property {HTMLInputElement | HTMLSelectElement} control
 * @property {(game: Game) => string | number | undefined} read
 * @property {(game: Game, value: string) => void} write
 * @property {(game: Game) => boolean} [applies]
 */

/**
 * @param {string} placeholder
 * @param {string} [number] The pattern of one number.
 */
export function listInput(placeholder, number = "\\d+") {
  const pattern = `[ ,]*(${number}([ ,]+${number})*)?[ ,]*`;
  return h("input", {
    type: "text",
    pattern,
    placeholder,
    title: "Numbers, with commas between them",
  });
}

/** @param {string} text */
export function parseList(text) {
  return text.split(/[ ,]+/).filter(Boolean).map(Number);
}

/**
 * @param {Key} key
 * @returns {[value: string, label: string][]}
 */
function options({ takes }) {
  return choicesOf(takes).map(({ word, label }) => [word, label]);
}

/**
 * @param {Key} key
 * @returns {Setting}
 */
function ruleChoice(key) {
  return {
    label: key.label,
    control: select(options(key)),
    read: ({ rules }) => String(rules[key.name]),
    write: ({ rules }, value) => (rules[key.name] = value),
  };
}

/** @returns {Setting[]} */
function diceSettings() {
  /** @param {Game} game */
  const alike = ({ dice }) => !dice.outcomes;
  return [
    {
      label: "Dice",
      control: numberInput({ min: 1 }),
      read: ({ dice }) => dice.count,
      write: ({ dice }, value) => (dice.count = Number(value)),
      applies: alike,
    },
    {
      label: "Sides",
      control: numberInput({ min: 1 }),
      read: ({ dice }) => dice.sides,
      write: ({ dice }, value) => (dice.sides = Number(value)),
      applies: (game) => alike(game) && !game.dice.weights && !game.dice.faces,
    },
    {
      label: "Faces",
      control: select([
        ["fair", "Fair"],
        ["crooked", "Even only"],
        ["weighted", "Weighted"],
        ["listed", "My own"],
      ]),
      read: ({ dice }) =>
        dice.faces ? "listed" : dice.weights ? "weighted" : dice.crooked ? "crooked" : "fair",
      write({ dice }, value) {
        const sides = dice.sides ?? 6;
        const faces = Array.from({ length: Math.min(sides, 255) }, (_, index) => index + 1);
        dice.sides = value === "listed" ? undefined : sides;
        dice.crooked = value === "listed" ? undefined : value === "crooked";
        dice.weights = value === "weighted" ? faces.map(() => 1) : undefined;
        dice.faces = value === "listed" ? faces : undefined;
      },
      applies: alike,
    },
    {
      label: "Weight of each face",
      control: listInput("1, 1, 1, 1, 1, 2", "\\d*\\.?\\d+"),
      read: ({ dice }) => dice.weights?.join(", "),
      write({ dice }, value) {
        dice.weights = parseList(value);
        dice.sides = dice.weights.length;
      },
      applies: ({ dice }) => Boolean(dice.weights),
    },
    {
      label: "Number on each face",
      control: listInput("0, 0, 4, 4, 4, 4"),
      read: ({ dice }) => dice.faces?.join(", "),
      write: ({ dice }, value) => (dice.faces = parseList(value)),
      applies: ({ dice }) => Boolean(dice.faces),
    },
  ];
}

/** @param {Game} game */
const rollsAgain = ({ rules }) => rules.extra_roll !== "never";

/**
 * The fields of the rules that need more than a menu.
 * @type {Record<string, (key: Key) => Setting[]>}
 */
const SPECIAL_RULES = {
  extra_roll: (key) => [
    {
      label: key.label,
      control: select(options(key).toSpliced(1, 0, ["totals", "On a total"])),
      read: ({ rules }) => (Array.isArray(rules.extra_roll) ? "totals" : rules.extra_roll),
      write: ({ dice, rules }, value) =>
        (rules.extra_roll = value === "totals" ? [dice.sides ?? 6] : value),
    },
    {
      label: "On these totals",
      control: listInput("6"),
      read: ({ rules }) => (Array.isArray(rules.extra_roll) ? rules.extra_roll.join(", ") : ""),
      write: ({ rules }, value) => (rules.extra_roll = parseList(value)),
      applies: ({ rules }) => Array.isArray(rules.extra_roll),
    },
  ],
  streak_limit: ({ label }) => [
    {
      label,
      control: numberInput({ min: 2, required: false, placeholder: "No limit" }),
      read: ({ rules }) => (rules.streak_limit === "none" ? "" : rules.streak_limit),
      write: ({ rules }, value) => (rules.streak_limit = value === "" ? "none" : Number(value)),
      applies: rollsAgain,
    },
  ],
  streak_penalty: (key) => [
    {
      ...ruleChoice(key),
      applies: (game) => rollsAgain(game) && game.rules.streak_limit !== "none",
    },
  ],
  entry: ({ label }) => [
    {
      label,
      control: listInput("Any"),
      read: ({ rules }) => rules.entry.join(", "),
      write: ({ rules }, value) => (rules.entry = parseList(value)),
    },
  ],
};

/**
 * A grid of fields.
 * @param {Setting[]} settings
 * @param {(edit: Edit) => void} onEdit
 * @returns {Fields}
 */
export function settingFields(settings, onEdit) {
  const rows = settings.map((setting) => {
    const { label, control, write } = setting;
    control.addEventListener("change", () => {
      if (control.reportValidity()) onEdit((game) => write(game, control.value));
    });
    return { ...setting, row: field(label, control) };
  });
  return {
    element: h("div", { class: "fields" }, ...rows.map(({ row }) => row)),
    show(game) {
      for (const { row, control, read, applies } of rows) {
        row.hidden = applies ? !applies(game) : false;
        control.value = String(read(game) ?? "");
      }
    },
  };
}

/**
 * The fields for dice and rules.
 * @param {(edit: Edit) => void} onEdit
 */
export function ruleFields(onEdit) {
  const rules = keysUnder("rules").flatMap(
    (key) => SPECIAL_RULES[key.name]?.(key) ?? (key.takes.kind === "word" ? [ruleChoice(key)] : []),
  );
  return settingFields([...diceSettings(), ...rules], onEdit);
}
