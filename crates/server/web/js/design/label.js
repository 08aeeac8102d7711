// The dialog that writes a label on a cell.

import { field, form, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { setLabel } from "./edits.js";

/** @import { Edit } from "../settings/form.js" */
/** @import { Game } from "../types.js" */

/**
 * @param {Game} game
 * @param {number} cell
 * @param {(edit: Edit) => void} onEdit
 */
export function showLabelDialog({ labels }, cell, onEdit) {
  const text = h("input", { type: "text", autocomplete: "off", value: labels?.[cell] });
  function write() {
    dialog.close();
    onEdit((game) => setLabel(game, cell, text.value.trim()));
  }
  const save = h("button", { class: "button primary" }, "Save");
  const dialog = openDialog(
    `Cell ${cell}`,
    form({ class: "inline-form" }, write, field("Label", text), save),
  );
  text.select();
  text.focus();
}
