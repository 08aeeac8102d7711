// Opening, downloading and printing a design.

import { toast } from "../announce.js";
import * as api from "../api.js";
import { svgAddress } from "../board/view.js";
import { button, field, form, numberInput, openDialog, select } from "../controls.js";
import { byId, fill, h } from "../dom.js";
import { notice } from "../faults.js";

/** @import { Fault, Game, Preset } from "../types.js" */

/** @param {Fault} fault */
function faultNotice({ line, message, help }) {
  // Advice that names a flag is for the command. The dialog has fields in place of flags.
  const advice = help && !/\s--[a-z]/.test(help) ? ` (${help})` : "";
  return notice("fault", `${line ? `Line ${line}: ` : ""}${message}${advice}`);
}

/**
 * Offers a file or a preset in place of the design.
 * @param {Preset[]} presets
 * @param {(game: Game) => void} onOpen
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
  // Otherwise choosing the same file again, once it is mended, would be no change.
  file.addEventListener("click", () => (file.value = ""));
  file.addEventListener("change", () => reader.requestSubmit());
  const choices = presets.map(({ name, game }) => button(game.name ?? name, () => open(game)));
  const dialog = openDialog(
    "Open a board",
    reader,
    h("h3", {}, "Or begin with a preset"),
    h("div", { class: "row" }, ...choices),
  );

  /** @param {Game} game */
  function open(game) {
    dialog.close();
    onOpen(game);
  }

  async function read() {
    const chosen = file.files?.[0];
    if (!chosen) return;
    try {
      const { game, warnings } = await api.check(chosen, {
        size: size.value,
        chains: chains.value,
      });
      open(game);
      if (warnings.some(({ code }) => code === "size_assumed"))
        toast(`The file gives no size, so the board has ${game.size} cells.`);
    } catch (error) {
      fill(faults, ...api.faultsOf(error).map(faultNotice));
      retry.hidden = false;
    }
  }
}

/**
 * @param {Game} game
 * @param {string} extension
 * @param {string} text
 */
function download(game, extension, text) {
  const stem =
    game.name
      ?.toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "board";
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Game} game */
export async function showDownloadDialog(game) {
  const checked = await api.check(game);
  /**
   * @param {string} label
   * @param {string} extension
   * @param {() => string | Promise<string>} text
   */
  const offer = (label, extension, text) =>
    button(label, async () => download(game, extension, await text()), { icon: "download" });
  openDialog(
    "Download",
    h("p", { class: "muted" }, "A game file opens here, and in the ladders command."),
    offer("Game file (TOML)", "toml", () => checked.toml),
    offer("Game file (JSON)", "json", () => `${JSON.stringify(checked.game)}\n`),
    offer("Picture (SVG)", "svg", () => api.sheet(game)),
  );
}

/**
 * Prints the board with its name and rules, in place of the page.
 * @param {Game} game
 */
export async function printSheet(game) {
  const image = h("img", {
    src: svgAddress(await api.sheet(game)),
    alt: "The board, ready to print",
  });
  const printout = fill(byId("printout"), image);
  await image.decode();
  addEventListener("afterprint", () => fill(printout), { once: true });
  print();
}
