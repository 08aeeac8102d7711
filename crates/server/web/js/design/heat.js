// Shades each cell by how often a lone pawn visits it.

import { assign, fill, h, svg } from "../dom.js";
import { figure } from "../format.js";

/** @import { BoardView } from "../board/view.js" */

/**
 * @param {number} share Of the most visits that any cell has. Its square root is used, so that one
 *   hot cell does not wash out the rest.
 */
function colour(share) {
  const heat = Math.sqrt(share);
  return `hsl(${58 - 54 * heat} 100% ${92 - 30 * heat}%)`;
}

export class HeatMap {
  #board;
  /** It tints the picture, and so cannot be part of the overlay, which covers it. */
  #shades = svg("svg", { class: "heat-shades", "aria-hidden": "true" });
  #figures = svg("g", { class: "heat" });
  legend = h("p", { class: "legend muted", hidden: true });

  /** @param {BoardView} board */
  constructor(board) {
    this.#board = board;
    board.overlay.before(this.#shades);
    board.overlay.prepend(this.#figures);
  }

  /** Draws the visits that came with the board's picture, or clears the map if none did. */
  show() {
    const { picture, overlay, cellSize: side } = this.#board;
    const visits = picture?.visits ?? [];
    const most = Math.max(...visits.slice(1), Number.MIN_VALUE);
    assign(fill(this.#shades), { viewBox: visits.length > 0 && overlay.getAttribute("viewBox") });
    fill(this.#figures);
    visits.forEach((value, cell) => {
      const centre = this.#board.centre(cell);
      if (cell === 0 || !centre) return;
      const [x, y] = centre.map((middle) => middle - side / 2);
      this.#shades.append(
        svg("rect", { x, y, width: side, height: side, fill: colour(value / most) }),
      );
      this.#figures.append(
        svg("text", { x: centre[0], y: y + side * 0.72 }, figure(value, value < 10 ? 2 : 0)),
      );
    });
    fill(this.legend, "Visits in a game: 0", h("span", {}), figure(most, 2));
    this.legend.hidden = visits.length === 0;
  }
}
