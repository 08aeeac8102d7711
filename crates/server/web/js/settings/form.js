// The fields for a game's dice and rules. The server judges the values; this only collects them.

import { field, numberInput, select } from "../controls.js";
import { h } from "../dom.js";
import { CHOICES } from "./labels.js";

/** @import { Game } from "../types.js" */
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
 * @param {string} label
 * @param {keyof typeof CHOICES} key
 * @returns {Setting}
 */
function ruleChoice(label, key) {
  return {
    label,
    control: select(CHOICES[key]),
    read: ({ rules }) => rules[key],
    write: ({ rules }, value) => (rules[key] = value),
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
      applies: (game) => alike(game) && !game.dice.weights,
    },
    {
      label: "Faces",
      control: select([
        ["fair", "Fair"],
        ["crooked", "Even only"],
        ["weighted", "Weighted"],
      ]),
      read: ({ dice }) => (dice.weights ? "weighted" : dice.crooked ? "crooked" : "fair"),
      write({ dice }, value) {
        dice.crooked = value === "crooked";
        dice.weights =
          value === "weighted" ? Array(Math.min(dice.sides ?? 6, 255)).fill(1) : undefined;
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
  ];
}

/** @returns {Setting[]} */
function extraRollSettings() {
  /** @param {Game} game */
  const rollsAgain = ({ rules }) => rules.extra_roll !== "never";
  return [
    {
      label: "Roll again",
      control: select([
        ["never", "Never"],
        ["totals", "On a total"],
        ["doubles", "On doubles"],
      ]),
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
    {
      label: "Limit in a row",
      control: numberInput({ min: 2, required: false, placeholder: "No limit" }),
      read: ({ rules }) => (rules.streak_limit === "none" ? "" : rules.streak_limit),
      write: ({ rules }, value) => (rules.streak_limit = value === "" ? "none" : Number(value)),
      applies: rollsAgain,
    },
    {
      ...ruleChoice("At the limit", "streak_penalty"),
      applies: (game) => rollsAgain(game) && game.rules.streak_limit !== "none",
    },
  ];
}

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
  /** @type {Setting} */
  const entry = {
    label: "Roll needed to start",
    control: listInput("Any"),
    read: ({ rules }) => rules.entry.join(", "),
    write: ({ rules }, value) => (rules.entry = parseList(value)),
  };
  const settings = [
    ...diceSettings(),
    ruleChoice("Past the goal", "overshoot"),
    ...extraRollSettings(),
    entry,
    ruleChoice("Landing on a rival", "collision"),
    ruleChoice("Play until", "finish"),
  ];
  return settingFields(settings, onEdit);
}
