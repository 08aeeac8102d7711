// The design's board: its picture, the editor, and the marks of faults and warnings.

import { explain, wasAborted } from "../announce.js";
import { BoardView } from "../board/view.js";
import { button } from "../controls.js";
import { assign, fill, h, svg } from "../dom.js";
import { latestOnly } from "../latest.js";
import { drawDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { HeatMap } from "./heat.js";
import { alertMark, sketches } from "./marks.js";

/** @import { Picking } from "./editor.js" */
/** @import { Edit } from "../settings/form.js" */
/** @import { Fault, Game, Verdict, Warning } from "../types.js" */

export class Canvas {
  #board = new BoardView();
  #marks = this.#board.overlay.appendChild(svg("g"));
  #heatMap = new HeatMap(this.#board);
  #heat = false;
  #editor;
  #redraw;
  #game;
  /** @type {Game | undefined} As much of the design as the picture shows. */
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
    this.#editor = new Editor(this.#board, game, onEdit);
    this.#redraw = latestOnly(
      () => this.#draw(signal),
      (error) => wasAborted(error) || this.#board.showNothing(explain(error)),
    );
    const heat = button("Heat map", () => this.#toggleHeat(heat), { icon: "flame" });
    this.#editor.toolbar.append(assign(heat, { "aria-pressed": "false" }));
    const { toolbar, footer } = this.#editor;
    this.element = h(
      "section",
      { class: "canvas", "aria-label": "Editor" },
      toolbar,
      this.#board.element,
      this.#heatMap.legend,
      footer,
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

  /** @param {Verdict} verdict Of the design on show. */
  showVerdict({ faults, warnings }) {
    this.#faults = faults;
    this.#warnings = warnings;
    this.#mark();
    return this.#redraw();
  }

  /** @param {Picking | undefined} picking */
  lend(picking) {
    this.#editor.lend(picking);
  }

  /** @param {HTMLElement} control */
  #toggleHeat(control) {
    this.#heat = !this.#heat;
    assign(control, { "aria-pressed": String(this.#heat) });
    this.#redraw();
  }

  /** @param {AbortSignal} signal */
  async #draw(signal) {
    const { picture, drawn } = await drawDraft(this.#game, this.#heat, signal);
    this.#board.show(picture);
    this.#heatMap.show();
    this.#drawn = drawn;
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
}
