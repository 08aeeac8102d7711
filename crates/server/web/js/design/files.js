// Downloading and printing a design.

import * as api from "../api.js";
import { svgAddress } from "../board/view.js";
import { button, openDialog } from "../controls.js";
import { byId, fill, h } from "../dom.js";
import { download } from "../download.js";

/** @import { Game } from "../types.js" */

/**
 * @param {Game} game
 * @param {string} extension
 */
function fileName({ name }, extension) {
  const words = name?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["board"];
  return `${words.join("-")}.${extension}`;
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
    button(label, async () => download(fileName(game, extension), await text()), {
      icon: "download",
    });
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
  printout.classList.toggle("sideways", image.naturalWidth > image.naturalHeight);
  addEventListener("afterprint", () => fill(printout), { once: true });
  print();
}
