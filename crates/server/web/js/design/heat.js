// Shades each cell by how often a lone pawn visits it.

import { fill, h, svg } from "../dom.js";
import { figure } from "../format.js";

/** @import { BoardView } from "../board/view.js" */

export class HeatMap {
  #board;
  #layer = svg("g", { class: "heat" });
  legend = h("p", { class: "legend muted", hidden: true });

  /** @param {BoardView} board */
  constructor(board) {
    this.#board = board;
    board.overlay.prepend(this.#layer);
  }

  /** Draws the visits that came with the board's picture, or clears the map if none did. */
  show() {
    const visits = this.#board.picture?.visits ?? [];
    const most = Math.max(...visits.slice(1), Number.MIN_VALUE);
    fill(
      this.#layer,
      ...visits.flatMap((value, cell) => this.#shade(cell, value, Math.sqrt(value / most))),
    );
    fill(this.legend, "Visits in a game: 0", h("span", {}), figure(most, 2));
    this.legend.hidden = visits.length === 0;
  }

  /**
   * @param {number} cell
   * @param {number} value
   * @param {number} share From 0 to 1: a square root, so that one hot cell does not wash out the rest.
   */
  #shade(cell, value, share) {
    const centre = this.#board.centre(cell);
    if (cell === 0 || !centre) return [];
    const side = this.#board.cellSize;
    const [x, y] = centre.map((middle) => middle - side / 2);
    const colour = `hsl(${55 * (1 - share)} 100% ${96 - 32 * share}%)`;
    return [
      svg("rect", { x, y, width: side, height: side, fill: colour }),
      svg("text", { x: centre[0], y: y + side * 0.88 }, figure(value, value < 10 ? 2 : 0)),
    ];
  }
}
