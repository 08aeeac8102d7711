// The design's board: its picture, the editor, and the faults and warnings on and under it.

import { explain, wasAborted } from "../announce.js";
import * as api from "../api.js";
import { BoardView } from "../board/view.js";
import { button } from "../controls.js";
import { assign, fill, h, svg } from "../dom.js";
import { notice } from "../faults.js";
import { latestOnly } from "../latest.js";
import { Editor } from "./editor.js";
import { jumpName } from "./edits.js";
import { HeatMap } from "./heat.js";
import { alertMark, sketches } from "./marks.js";

/** @import { Edit } from "../settings/form.js" */
/** @import { Fault, Game, Warning } from "../types.js" */

const MOST_NOTICES = 4;

export class Canvas {
  #board = new BoardView();
  #marks = this.#board.overlay.appendChild(svg("g"));
  notices = h("div", { class: "stack notices", "aria-live": "polite" });
  #heatMap = new HeatMap(this.#board);
  #heat = false;
  #editor;
  #onEdit;
  #redraw;
  #game;
  /** @type {Game | undefined} The valid game to draw. */
  #wanted;
  /** @type {Game | undefined} The one that the picture shows. */
  #drawn;
  /** @type {Fault[]} */
  #faults = [];
  /** @type {Warning[]} */
  #warnings = [];

  /**
   * @param {Game} game
   * @param {(edit: Edit) => void} onEdit
   * @param {AbortSignal} signal
   */
  constructor(game, onEdit, signal) {
    this.#game = game;
    this.#onEdit = onEdit;
    this.#editor = new Editor(this.#board, game, onEdit);
    this.#redraw = latestOnly(
      () => this.#draw(signal),
      (error) => wasAborted(error) || this.#board.showNothing(explain(error)),
    );
    const heat = button("Heat map", () => this.#toggleHeat(heat), { icon: "flame" });
    this.#editor.toolbar.append(assign(heat, { "aria-pressed": "false" }));
    const { toolbar, hint } = this.#editor;
    this.element = h(
      "section",
      { class: "canvas", "aria-label": "Editor" },
      toolbar,
      this.#board.element,
      this.#heatMap.legend,
      hint,
    );
  }

  /**
   * Shows an edit at once, ahead of the server's verdict.
   * @param {Game} game
   */
  show(game) {
    this.#game = game;
    this.#mark();
  }

  /**
   * @param {Game} valid The design, or the last one without faults.
   * @param {Fault[]} faults
   * @param {Warning[]} warnings
   */
  showVerdict(valid, faults, warnings) {
    this.#faults = faults;
    this.#warnings = warnings;
    fill(
      this.notices,
      ...this.#faultNotices(),
      ...warnings.map(({ message }) => notice("warning", message)),
    );
    this.#mark();
    if (valid === this.#wanted && this.#board.picture) return;
    this.#wanted = valid;
    return this.#redraw();
  }

  /** @param {HTMLElement} control */
  #toggleHeat(control) {
    this.#heat = !this.#heat;
    assign(control, { "aria-pressed": String(this.#heat) });
    this.#redraw();
  }

  /** @param {AbortSignal} signal */
  async #draw(signal) {
    const [game, heat] = [this.#wanted, this.#heat];
    if (!game) return;
    this.#board.show(await api.picture(game, heat, signal));
    this.#heatMap.show();
    this.#drawn = game;
    this.#mark();
  }

  #mark() {
    const board = this.#board;
    this.#editor.show(this.#game);
    fill(
      this.#marks,
      ...sketches(board, this.#game, this.#drawn ?? this.#game),
      ...this.#warnings.flatMap(({ cells }) =>
        cells.map((cell) => alertMark(board, cell, "warning")),
      ),
      ...this.#faults.flatMap(({ cells }) => cells.map((cell) => alertMark(board, cell, "fault"))),
    );
  }

  /** A notice for each of the first few faults. */
  #faultNotices() {
    const notices = this.#faults
      .slice(0, MOST_NOTICES)
      .map(({ message, cells }) => notice("fault", message, this.#remover(cells)));
    return [
      ...notices,
      this.#faults.length > MOST_NOTICES && notice("fault", "There are more faults."),
    ];
  }

  /**
   * A button that removes the jump at fault, if the fault is a jump's.
   * @param {number[]} cells
   */
  #remover([from, to]) {
    /** @param {Game} game */
    const place = (game) => game.jumps.findLastIndex((jump) => jump[0] === from && jump[1] === to);
    if (place(this.#game) < 0) return undefined;
    const remove = () => {
      this.#board.element.focus({ preventScroll: true });
      this.#onEdit((game) => (game.jumps = game.jumps.filter((_, index) => index !== place(game))));
    };
    return assign(button("Remove", remove), { "aria-label": `Remove the ${jumpName([from, to])}` });
  }
}
