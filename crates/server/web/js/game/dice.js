// The faces of the last roll.

import { assign, fill, h, svg } from "../dom.js";
import { animate } from "../motion.js";

const TUMBLE_MS = 380;

/** The pips of the faces from 1 to 6, as places in a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number | "?"} face */
function die(face) {
  const pips = face === "?" ? undefined : PIPS[face - 1];
  const marks = pips?.map((place) =>
    svg("circle", { cx: 13 + (place % 3) * 11, cy: 13 + Math.floor(place / 3) * 11, r: 4 }),
  );
  const body = svg("rect", { x: 1, y: 1, width: 46, height: 46, rx: 10 });
  return svg(
    "svg",
    { class: "die", viewBox: "0 0 48 48" },
    body,
    ...(marks ?? [svg("text", { x: 24, y: 32 }, String(face))]),
  );
}

export class DiceView {
  element = h("div", { class: "dice", role: "img", "aria-label": "No roll yet" });

  /** @param {number} count */
  constructor(count) {
    fill(this.element, ...Array.from({ length: count }, () => die("?")));
  }

  /** @param {number[]} faces */
  show(faces) {
    assign(this.element, { "aria-label": `Last roll: ${faces.join(" and ")}` });
    fill(this.element, ...faces.map(die));
  }

  async tumble() {
    const frames = [{ transform: "rotate(-270deg) scale(0.4)" }, { transform: "none" }];
    await Promise.all(
      [...this.element.children].map((die) => animate(die, frames, TUMBLE_MS, "ease-out")),
    );
  }
}
