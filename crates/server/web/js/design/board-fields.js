// The fields for a design's name, shape and marked cells.

import { numberInput } from "../controls.js";
import { h } from "../dom.js";
import { listInput, parseList, settingFields } from "../settings/form.js";

/** @import { Edit, Setting } from "../settings/form.js" */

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
      write: (game, value) => (game.size = Number(value)),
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
