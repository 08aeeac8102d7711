// The fields for a design's name, shape and marked cells.

import { toast } from "../announce.js";
import { numberInput } from "../controls.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import { listInput, parseList, settingFields } from "../settings/form.js";
import { setLabel } from "./edits.js";

/** @import { Edit, Setting } from "../settings/form.js" */
/** @import { Game } from "../types.js" */

/**
 * Sets the size, and drops what stood on the cells that are gone.
 * @param {Game} game
 * @param {number} size
 */
function resize(game, size) {
  const { rules } = game;
  const labelled = () => Object.keys(game.labels ?? {}).map(Number);
  const things = () =>
    game.jumps.length + rules.skip_cells.length + rules.again_cells.length + labelled().length;
  const before = things();
  game.size = size;
  const losesGoal = game.goal !== undefined && game.goal >= size;
  if (losesGoal) game.goal = undefined;
  game.jumps = game.jumps.filter((ends) => Math.max(...ends) <= size);
  rules.skip_cells = rules.skip_cells.filter((cell) => cell <= size);
  rules.again_cells = rules.again_cells.filter((cell) => cell <= size);
  for (const cell of labelled()) if (cell > size) setLabel(game, cell, "");
  const dropped = before - things();
  const changes = [
    dropped > 0 && `Removed ${counted(dropped, "piece")} beyond cell ${size}.`,
    losesGoal && "The goal is now the last cell.",
  ].filter(Boolean);
  if (changes.length > 0) toast(`${changes.join(" ")} You can undo this.`);
}

/**
 * @param {string} label
 * @param {"skip_cells" | "again_cells"} key
 * @returns {Setting}
 */
function markedCells(label, key) {
  return {
    label,
    control: listInput("None"),
    read: ({ rules }) => rules[key].join(", "),
    write: ({ rules }, value) => (rules[key] = parseList(value)),
  };
}

/** @param {(edit: Edit) => void} onEdit */
export function boardFields(onEdit) {
  /** @type {Setting[]} */
  const settings = [
    {
      label: "Name",
      control: h("input", { type: "text", autocomplete: "off" }),
      read: (game) => game.name,
      write: (game, value) => (game.name = value.trim() || undefined),
    },
    {
      label: "Cells",
      control: numberInput({ min: 2 }),
      read: (game) => game.size,
      write: (game, value) => resize(game, Number(value)),
    },
    {
      label: "Columns",
      control: numberInput({ min: 1, required: false, placeholder: "Automatic" }),
      read: (game) => game.columns,
      write: (game, value) => (game.columns = value === "" ? undefined : Number(value)),
    },
    {
      label: "Start on cell",
      control: numberInput({}),
      read: (game) => game.start,
      write: (game, value) => (game.start = Number(value)),
    },
    markedCells("Miss-a-turn cells", "skip_cells"),
    markedCells("Roll-again cells", "again_cells"),
  ];
  return settingFields(settings, onEdit);
}
