// One board to choose, with a small picture.

import * as api from "../api.js";
import { svgAddress } from "../board/view.js";
import { assign, h, nameText } from "../dom.js";
import { gameTitle } from "../settings/labels.js";

/** @import { Game } from "../types.js" */

/**
 * @param {{game: Game, description: string}} offer
 * @param {boolean} checked
 * @param {() => void} onChoose
 * @param {AbortSignal} signal
 */
export function boardCard({ game, description }, checked, onChoose, signal) {
  const radio = h("input", { type: "radio", name: "board", checked });
  radio.addEventListener("change", onChoose);
  const image = h("img", { src: "web/icon.svg", alt: "" });
  api.picture(game, false, signal).then(
    ({ svg }) => assign(image, { src: svgAddress(svg), class: "drawn" }),
    () => {}, // The icon stands in for a board that cannot be drawn.
  );
  return h(
    "label",
    { class: "card board-card" },
    radio,
    image,
    h("strong", {}, nameText(gameTitle(game))),
    h("span", { class: "muted" }, description),
  );
}
