// Asks the server for snakes and ladders that give a chosen length.

import { explain, wasAborted } from "../announce.js";
import * as api from "../api.js";
import { field, form, numberInput } from "../controls.js";
import { fill, h } from "../dom.js";
import { notice } from "../faults.js";
import { figure } from "../format.js";
import { icon } from "../icons.js";
import { KeptJumps } from "./kept-jumps.js";

/** @import { Edit, Fields } from "../settings/form.js" */
/** @import { Game } from "../types.js" */

const HINT = "Replaces the snakes and ladders, but for those that you tick.";

/** @param {HTMLInputElement} input */
function typed(input) {
  return input.value === "" ? undefined : input.valueAsNumber;
}

/**
 * @param {() => Game} current
 * @param {(edit: Edit) => void} onEdit
 * @param {AbortSignal} signal
 * @returns {Fields}
 */
export function generateForm(current, onEdit, signal) {
  const optional = { required: false, placeholder: "To suit" };
  const [snakes, ladders] = [numberInput(optional), numberInput(optional)];
  const turns = numberInput({ ...optional, min: 1, step: "any", inputmode: "decimal" });
  const kept = new KeptJumps();
  const outcome = h("div", { role: "status", class: "muted" }, HINT);
  /** @type {Game | undefined} An outcome holds only for the design that it was asked of. */
  let shown;

  async function generate() {
    const asked = current();
    fill(outcome, "Searching…");
    const jumps = kept.of(asked);
    const keep = jumps.map(([from]) => from);
    const target = { snakes: typed(snakes), ladders: typed(ladders), turns: typed(turns), keep };
    try {
      const found = await api.generate({ ...asked, jumps }, target, signal);
      if (asked !== shown) return fill(outcome, "The design changed meanwhile. Ask again.");
      onEdit((game) => (game.jumps = found.game.jumps));
      fill(
        outcome,
        `Found a board of ${figure(found.turns.mean, 2)} turns. Ask again for another.`,
      );
    } catch (error) {
      if (asked === shown && !wasAborted(error)) fill(outcome, notice("fault", explain(error)));
    }
  }

  const element = form(
    { class: "stack" },
    generate,
    h(
      "div",
      { class: "inline-form" },
      field("Snakes", snakes),
      field("Ladders", ladders),
      field("Mean turns", turns),
    ),
    kept.element,
    h("button", { class: "button" }, icon("spark"), "Generate"),
    outcome,
  );
  return {
    element,
    show(game) {
      if (shown && game !== shown) fill(outcome, HINT);
      shown = game;
      kept.show(game);
    },
  };
}
