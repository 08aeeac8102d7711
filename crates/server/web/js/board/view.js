// The server's picture of a board, with a clear sheet over it for pawns and marks.

import { assign, fill, h, svg } from "../dom.js";

/** @import { Picture, Point } from "../types.js" */

/** A board whose cells would be smaller than this scrolls instead. */
const SMALLEST_CELL_PX = 26;

/**
 * An address for SVG text. Shown as an image, it can run nothing and load nothing.
 * @param {string} text
 */
export function svgAddress(text) {
  return `data:image/svg+xml,${encodeURIComponent(text)}`;
}

export class BoardView {
  #image = h("img", { alt: "", draggable: "false" });
  overlay = svg("svg", { "aria-hidden": "true" });
  #canvas = h("div", { class: "board-canvas" }, this.#image, this.overlay);
  element = h("div", { class: "board", tabindex: 0 });
  /** @type {Picture | undefined} */
  picture;
  /** @type {ResizeObserver | undefined} */
  #awaitingLayout;

  /** The side of a cell, in the picture's units. */
  get cellSize() {
    return this.picture?.cell_size ?? 1;
  }

  get width() {
    return this.picture?.width ?? 1;
  }

  /** @param {Picture} picture */
  show(picture) {
    const { width, height, cell_size } = picture;
    if (!this.picture) fill(this.element, this.#canvas);
    this.picture = picture;
    assign(this.#image, { src: svgAddress(picture.svg) });
    assign(this.overlay, { viewBox: `0 0 ${width} ${height}` });
    this.element.style.setProperty("--aspect", String(width / height));
    this.element.style.setProperty("--least-width", `${(width / cell_size) * SMALLEST_CELL_PX}px`);
    this.element.style.setProperty("--cell", `${cell_size}px`);
  }

  /**
   * Says why there is no picture. Everything else still works without one.
   * @param {string} reason
   */
  showNothing(reason) {
    this.picture = undefined;
    this.element.removeAttribute("style");
    fill(this.element, h("p", { class: "muted" }, reason));
  }

  /**
   * @param {number} cell
   * @returns {Point | undefined} Nothing for a cell that the picture does not have.
   */
  centre(cell) {
    return this.picture?.centres[cell] ?? undefined;
  }

  /**
   * The cell at a point of the picture.
   * @param {Point} point
   */
  cellAt([x, y]) {
    const half = this.cellSize / 2;
    const cell = (this.picture?.centres ?? []).findIndex(
      (centre, cell) =>
        cell > 0 && centre && Math.abs(centre[0] - x) <= half && Math.abs(centre[1] - y) <= half,
    );
    return cell < 0 ? undefined : cell;
  }

  /**
   * The cell under a pointer.
   * @param {MouseEvent} event
   */
  cellUnder({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const scale = this.width / box.width;
    return this.cellAt([(clientX - box.left) * scale, (clientY - box.top) * scale]);
  }

  /**
   * Scrolls a large board until `cell` is in the middle, as soon as the board is on the page.
   * @param {number} cell
   * @param {ScrollBehavior} [behavior]
   */
  reveal(cell, behavior = "auto") {
    this.#awaitingLayout?.disconnect();
    if (!this.element.isConnected) {
      this.#awaitingLayout = new ResizeObserver(() => {
        if (this.element.isConnected) this.reveal(cell, "instant");
      });
      return this.#awaitingLayout.observe(this.element);
    }
    const centre = this.centre(cell);
    if (!centre) return;
    const scale = this.#canvas.clientWidth / this.width;
    const { clientWidth, clientHeight } = this.element;
    this.element.scrollTo({
      left: centre[0] * scale - clientWidth / 2,
      top: centre[1] * scale - clientHeight / 2,
      behavior,
    });
  }
}
