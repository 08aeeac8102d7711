// The dialog that opens a file or a preset in place of the design.

import { toast } from "../announce.js";
import * as api from "../api.js";
import { button, field, form, numberInput, openDialog, select } from "../controls.js";
import { fill, h } from "../dom.js";
import { notice } from "../faults.js";

/** @import { Fault, Game, Preset, Warning } from "../types.js" */

/** @param {Fault} fault */
function faultNotice({ line, message, help }) {
  // Advice that names a flag is for the command. The dialog has fields in place of flags.
  const advice = help && !/\s--[a-z]/.test(help) ? ` (${help})` : "";
  return notice("fault", `${line ? `Line ${line}: ` : ""}${message}${advice}`);
}

/**
 * A browser does not read a file that has changed since it was chosen.
 * @param {File} file
 */
function isReadable(file) {
  return file
    .slice(0, 1)
    .arrayBuffer()
    .then(Boolean, () => false);
}

/**
 * @param {Preset[]} presets
 * @param {(game: Game, warnings: Warning[]) => void} onOpen
 */
export function showOpenDialog(presets, onOpen) {
  const file = h("input", { type: "file", required: true });
  const size = numberInput({ min: 2, required: false, placeholder: "As in the file" });
  const chains = select([
    ["", "As in the file"],
    ["follow", "Follow them"],
  ]);
  const faults = h("div", { class: "stack", role: "alert" });
  const retry = h("div", { class: "stack", hidden: true });
  retry.append(
    h("div", { class: "fields" }, field("Cells", size), field("Chains of jumps", chains)),
    h("button", { class: "button" }, "Read it again"),
  );
  const reader = form(
    { class: "stack" },
    read,
    field("A game file, a spreadsheet or a list of jumps", file),
    faults,
    retry,
  );
  /** @type {string | undefined} The file that has to be chosen again, with the fields kept. */
  let awaited;
  // Otherwise choosing the same file again, once it is mended, would be no change.
  file.addEventListener("click", () => (file.value = ""));
  file.addEventListener("change", () => {
    if (file.files?.[0]?.name !== awaited) size.value = chains.value = "";
    awaited = undefined;
    reader.requestSubmit();
  });
  const choices = presets.map(({ name, game }) => button(game.name ?? name, () => open(game, [])));
  const dialog = openDialog(
    "Open a board",
    reader,
    h("h3", {}, "Or begin with a preset"),
    h("div", { class: "row" }, ...choices),
  );

  /** @type {typeof onOpen} */
  function open(game, warnings) {
    dialog.close();
    onOpen(game, warnings);
  }

  async function read() {
    const chosen = file.files?.[0];
    if (!chosen) return;
    if (!(await isReadable(chosen))) {
      awaited = chosen.name;
      fill(faults, notice("warning", "The file has changed since you chose it. Choose it again."));
      return file.click();
    }
    try {
      const { game, warnings } = await api.check(chosen, {
        size: size.value,
        chains: chains.value,
      });
      open(game, warnings);
      if (warnings.some(({ code }) => code === "size_assumed"))
        toast(`The file gives no size, so the board has ${game.size} cells.`);
    } catch (error) {
      fill(faults, ...api.faultsOf(error).map(faultNotice));
      retry.hidden = false;
    }
  }
}
