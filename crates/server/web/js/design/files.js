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
   * @param {() => string | Promise<string | Blob>} content
   */
  const offer = (label, extension, content) =>
    button(label, async () => download(fileName(game, extension), await content()), {
      icon: "download",
    });
  openDialog(
    "Download",
    h("p", { class: "muted" }, "A game file opens here, and in the ladders command."),
    offer("Game file (TOML)", "toml", () => checked.toml),
    offer("Game file (JSON)", "json", () => `${JSON.stringify(checked.game)}\n`),
    offer("Picture (SVG)", "svg", async () => (await api.sheet(game)).svg),
    offer("Pages to print (PDF)", "pdf", () => api.pdf(game)),
  );
}

/**
 * @param {string} svg
 * @param {string} alt
 */
async function printedPage(svg, alt) {
  const image = h("img", { src: svgAddress(svg), alt });
  await image.decode();
  image.classList.toggle("sideways", image.naturalWidth > image.naturalHeight);
  return image;
}

/**
 * Prints the board with its name and rules, and its quiz cards, in place of the page.
 * @param {Game} game
 */
export async function printSheet(game) {
  const { svg, cards } = await api.sheet(game);
  const pages = await Promise.all([
    printedPage(svg, "The board, ready to print"),
    ...cards.map((page) => printedPage(page, "Quiz cards")),
  ]);
  const printout = fill(byId("printout"), ...pages);
  addEventListener("afterprint", () => fill(printout), { once: true });
  print();
}
