// Asks the server for snakes and ladders that give a chosen length.

import { explain, wasAborted } from "../announce.js";
import * as api from "../api.js";
import { field, form, numberInput } from "../controls.js";
import { fill, h } from "../dom.js";
import { notice } from "../faults.js";
import { figure } from "../format.js";
import { icon } from "../icons.js";

/** @import { Game, Jump } from "../types.js" */

/**
 * @param {() => Game} current
 * @param {(jumps: Jump[]) => void} onFound
 * @param {AbortSignal} signal
 */
export function generateForm(current, onFound, signal) {
  const snakes = numberInput({ value: 8 });
  const ladders = numberInput({ value: 8 });
  const turns = numberInput({ value: 30, min: 1, step: "any", inputmode: "decimal" });
  const outcome = h(
    "div",
    { role: "status", class: "muted" },
    "Replaces the snakes and ladders, and keeps the rest.",
  );

  async function generate() {
    fill(outcome, "Searching…");
    const target = {
      snakes: snakes.valueAsNumber,
      ladders: ladders.valueAsNumber,
      turns: turns.valueAsNumber,
    };
    try {
      const found = await api.generate({ ...current(), jumps: [] }, target, signal);
      onFound(found.game.jumps);
      fill(
        outcome,
        `Found a board of ${figure(found.turns.mean, 2)} turns. Ask again for another.`,
      );
    } catch (error) {
      if (!wasAborted(error)) fill(outcome, notice("fault", explain(error)));
    }
  }

  return form(
    { class: "stack" },
    generate,
    h(
      "div",
      { class: "inline-form" },
      field("Snakes", snakes),
      field("Ladders", ladders),
      field("Mean turns", turns),
    ),
    h("button", { class: "button" }, icon("spark"), "Generate"),
    outcome,
  );
}
