// What the designer draws over the board's picture.

import { svg } from "../dom.js";
import { jumpKind } from "../settings/labels.js";

/** @import { BoardView } from "../board/view.js" */
/** @import { Game, Jump } from "../types.js" */

/**
 * A frame round a cell, or nothing if the picture lacks the cell.
 * @param {BoardView} board
 * @param {number} cell
 * @param {string} kind
 */
export function cellMark(board, cell, kind) {
  const centre = board.centre(cell);
  if (!centre) return undefined;
  const side = board.cellSize * 0.92;
  const [x, y] = centre.map((middle) => middle - side / 2);
  return svg("rect", {
    class: `mark ${kind}`,
    "data-cell": cell,
    x,
    y,
    width: side,
    height: side,
    rx: side / 6,
  });
}

/**
 * A frame with an exclamation mark, so that colour is not the only sign.
 * @param {BoardView} board
 * @param {number} cell
 * @param {"fault" | "warning"} kind
 */
export function alertMark(board, cell, kind) {
  const centre = board.centre(cell);
  if (!centre) return undefined;
  const size = board.cellSize;
  const transform = `translate(${centre[0] + size * 0.28} ${centre[1] - size * 0.28}) scale(${size / 48})`;
  const sign = svg(
    "g",
    { class: `sign sign-${kind}`, transform },
    svg("circle", { r: 10 }),
    svg("text", { y: 5.5 }, "!"),
  );
  return svg("g", {}, cellMark(board, cell, `mark-${kind}`), sign);
}

/**
 * @param {BoardView} board
 * @param {Jump} jump
 * @param {string} kind
 */
export function jumpLine(board, jump, kind) {
  const [from, to] = jump.map((cell) => board.centre(cell));
  return from && to && svg("path", { class: `mark ${kind}`, d: `M${from} L${to}` });
}

/**
 * Sketches of the jumps that `game` has and the picture, which shows `drawn`, does not.
 * @param {BoardView} board
 * @param {Game} game
 * @param {Game} drawn
 */
export function sketches(board, game, drawn) {
  const pictured = new Set(drawn.jumps.map(String));
  const missing = game.jumps.filter((jump) => !pictured.has(String(jump)));
  return missing.map((jump) => jumpLine(board, jump, `mark-sketch mark-${jumpKind(jump)}`));
}
