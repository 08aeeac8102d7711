// How likely a lone pawn is to finish on each turn, as bars.

import { h, svg } from "../dom.js";
import { figure, percent } from "../format.js";

/** @import { Length } from "../types.js" */

const [WIDTH, HEIGHT, TOP, BASE] = [340, 132, 16, 112];
const MOST_BARS = 130;

/**
 * A round step that marks about five places up to `last`.
 * @param {number} last
 */
function tickStep(last) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(last / 5)));
  return power * ([1, 2, 5].find((factor) => last / (power * factor) <= 6) ?? 10);
}

/**
 * @param {Length} turns
 * @param {number[]} pmf
 */
export function lengthChart(turns, pmf) {
  const last = Math.max(1, turns.quantiles["0.99"] ?? pmf.findLastIndex((chance) => chance > 1e-4));
  const perBar = Math.ceil(last / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(last / perBar) }, (_, bar) => {
    const first = bar * perBar + 1;
    return {
      first,
      chance: pmf.slice(first, first + perBar).reduce((sum, chance) => sum + chance, 0),
    };
  });
  const tallest = Math.max(...bars.map(({ chance }) => chance), Number.MIN_VALUE);
  const perTurn = WIDTH / (bars.length * perBar + 1);
  /** @param {number} turn */
  const x = (turn) => turn * perTurn;

  const chart = svg("svg", { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  const half = turns.median === null ? "" : ` Half have finished by turn ${figure(turns.median)}.`;
  chart.setAttribute(
    "aria-label",
    `Chance of finishing on each turn. The likeliest is turn ${figure(turns.mode)}.${half}`,
  );
  for (const { first, chance } of bars) {
    const height = (chance / tallest) * (BASE - TOP);
    const span = perBar === 1 ? `Turn ${first}` : `Turns ${first} to ${first + perBar - 1}`;
    const box = { x: x(first - 0.5), y: BASE - height, width: perTurn * perBar * 0.84, height };
    chart.append(svg("rect", box, svg("title", {}, `${span}: ${percent(chance, 2)}`)));
  }
  chart.append(svg("path", { class: "axis", d: `M0 ${BASE}H${WIDTH}` }));
  for (let turn = tickStep(last); x(turn) < WIDTH - 14; turn += tickStep(last)) {
    chart.append(svg("text", { x: x(turn), y: HEIGHT - 5 }, figure(turn)));
  }
  if (turns.mean !== null && x(turns.mean) < WIDTH) {
    const label = { x: Math.min(WIDTH - 18, Math.max(18, x(turns.mean))), y: TOP - 5 };
    chart.append(
      svg("path", { class: "mean", d: `M${x(turns.mean)} ${TOP - 2}V${BASE}` }),
      svg("text", label, "mean"),
    );
  }
  return h(
    "figure",
    {},
    chart,
    h("figcaption", { class: "muted" }, "Chance of finishing on each turn"),
  );
}
