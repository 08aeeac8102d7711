// The list of a design's faults and warnings.

import { button, oneTap } from "../controls.js";
import { fill, h } from "../dom.js";
import { notice } from "../faults.js";
import { jumpAtFault, jumpName } from "./edits.js";

/** @import { Edit } from "../settings/form.js" */
/** @import { Game, Verdict, Warning } from "../types.js" */

const MOST_FAULTS = 4;

export class Notices {
  element = h("div", { class: "stack notices", "aria-live": "polite", tabindex: -1 });
  #onEdit;
  /** @type {{game: Game, warnings: Warning[]} | undefined} */
  #opened;
  #shown = "";

  /** @param {(edit: Edit) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
  }

  /**
   * Keeps what was assumed in reading a file, to show until its design is edited.
   * @param {Game} game
   * @param {Warning[]} warnings
   */
  noteOpened(game, warnings) {
    this.#opened = { game, warnings };
  }

  /**
   * @param {Game} game
   * @param {Verdict} verdict
   */
  show(game, { faults, warnings }) {
    const isAsOpened = JSON.stringify(game) === JSON.stringify(this.#opened?.game);
    const all = [...((isAsOpened && this.#opened?.warnings) || []), ...warnings];
    // The same again would be read out again, and would take a button from under a finger.
    const shown = JSON.stringify([faults, all]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    fill(
      this.element,
      ...faults
        .slice(0, MOST_FAULTS)
        .map(({ message, cells }) => notice("fault", message, this.#remover(game, cells))),
      faults.length > MOST_FAULTS && notice("fault", "There are more faults."),
      ...[...new Set(all.map(({ message }) => message))].map((text) => notice("warning", text)),
    );
  }

  /**
   * A button that removes the jump at fault, if the fault is a jump's.
   * @param {Game} game
   * @param {number[]} cells
   */
  #remover(game, cells) {
    const jump = game.jumps[jumpAtFault(game, cells)];
    const remove = () => {
      this.element.focus({ preventScroll: true });
      this.#onEdit((game) => {
        const faulty = jumpAtFault(game, cells);
        game.jumps = game.jumps.filter((_, index) => index !== faulty);
      });
    };
    return jump && button(`Remove the ${jumpName(jump)}`, oneTap(remove), { class: "wordy" });
  }
}
