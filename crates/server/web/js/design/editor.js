// Turns taps, drags and keys on the board into edits.

import { announce } from "../announce.js";
import { button, oneTap } from "../controls.js";
import { assign, fill, h, svg } from "../dom.js";
import { figure } from "../format.js";
import { holds } from "../house/numbers.js";
import { jumpKind } from "../settings/labels.js";
import { showLabelDialog } from "./label.js";
import { cellMark, jumpLine } from "./marks.js";
import { clearCell, contents, endOn, toggleCell } from "./edits.js";

/** @import { BoardView } from "../board/view.js" */
/** @import { IconName } from "../icons.js" */
/** @import { Edit } from "../settings/form.js" */
/** @import { Game, Point } from "../types.js" */
/** @typedef {"jump" | "skip_cells" | "again_cells" | "label" | "erase"} Tool */

/**
 * Lends the board to a field that wants cells.
 * @typedef {object} Picking
 * @property {string} purpose
 * @property {() => (number | string)[]} cells Those that the field has now.
 * @property {(cell: number) => void} onPick
 * @property {() => void} onDone
 */

/** @type {Record<Tool, {label: string, icon: IconName, hint: string}>} */
const TOOLS = {
  jump: {
    label: "Jump",
    icon: "ladder",
    hint: "Pick two cells: up makes a ladder, down a snake. Pick an end to move it.",
  },
  skip_cells: {
    label: "Miss turn",
    icon: "skip",
    hint: "Pick a cell that costs a turn. Pick it again to clear it.",
  },
  again_cells: {
    label: "Roll again",
    icon: "again",
    hint: "Pick a cell that gives another roll. Pick it again to clear it.",
  },
  label: { label: "Label", icon: "label", hint: "Pick a cell to write on." },
  erase: {
    label: "Erase",
    icon: "erase",
    hint: "Pick an end of a snake or ladder, or a marked or labelled cell, to remove it.",
  },
};

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Editor {
  #board;
  #game;
  #onEdit;
  #layer = svg("g");
  /** @type {Tool} */
  #tool = "jump";
  #cursor = 1;
  /** @type {number | undefined} The first of a jump's two picks. */
  #picked;
  /** @type {number | undefined} Where a pointer went down. */
  #pressed;
  /** @type {Picking | undefined} It takes the place of the tool. */
  #picking;
  #buttons;
  #hint = h("p", { class: "hint muted", id: "editor-hint" });
  #done = button(
    "Done",
    oneTap(() => this.#finishPicking()),
    { class: "primary" },
  );
  footer = h("div", { class: "spread" }, this.#hint, this.#done);

  /**
   * @param {BoardView} board
   * @param {Game} game
   * @param {(edit: Edit) => void} onEdit
   */
  constructor(board, game, onEdit) {
    this.#board = board;
    this.#game = game;
    this.#onEdit = onEdit;
    const tools = /** @type {Tool[]} */ (Object.keys(TOOLS));
    this.#buttons = new Map(
      tools.map((tool) => [tool, button(TOOLS[tool].label, () => this.#choose(tool), TOOLS[tool])]),
    );
    this.toolbar = h(
      "div",
      { class: "tools", role: "group", "aria-label": "Tool" },
      ...this.#buttons.values(),
    );

    const { element, overlay } = board;
    overlay.append(this.#layer);
    element.classList.add("editable");
    assign(element, {
      role: "application",
      "aria-label": "Board. Arrow keys move, Enter picks a cell, Delete clears it, Escape cancels",
      "aria-describedby": this.#hint.id,
    });
    element.addEventListener("keydown", (event) => this.#onKey(event));
    overlay.addEventListener("pointerdown", (event) => this.#onPress(event));
    overlay.addEventListener("pointermove", (event) => this.#point(board.cellUnder(event)));
    overlay.addEventListener("pointerup", (event) => this.#onRelease(event));
    overlay.addEventListener("pointerleave", () => (this.#pressed = undefined));
    this.#choose("jump");
  }

  /** @param {Game} game */
  show(game) {
    if (game !== this.#game) this.#picked = undefined;
    this.#game = game;
    if (!this.#board.centre(this.#cursor)) this.#cursor = 1;
    this.#draw();
  }

  /** @param {Picking | undefined} picking Nothing goes back to the tool. */
  lend(picking) {
    this.#choose(this.#tool, picking);
    if (!picking) return;
    this.#board.element.focus({ preventScroll: true });
    this.footer.scrollIntoView({ block: "nearest" });
    this.#board.element.scrollIntoView({ block: "nearest" });
  }

  #finishPicking() {
    this.#picking?.onDone();
    this.#choose(this.#tool);
  }

  /**
   * @param {Tool} chosen
   * @param {Picking} [picking]
   */
  #choose(chosen, picking) {
    this.#tool = chosen;
    this.#picking = picking;
    this.#done.hidden = !picking;
    this.#picked = undefined;
    for (const [tool, element] of this.#buttons)
      assign(element, { "aria-pressed": String(tool === chosen && !picking) });
    this.#draw();
  }

  /** @param {number | undefined} cell */
  #point(cell) {
    if (cell === undefined || cell === this.#cursor) return;
    this.#cursor = cell;
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #onPress(event) {
    this.#pressed = event.button === 0 ? this.#board.cellUnder(event) : undefined;
  }

  /** @param {PointerEvent} event */
  #onRelease(event) {
    const [pressed, cell] = [this.#pressed, this.#board.cellUnder(event)];
    this.#pressed = undefined;
    if (pressed === undefined || cell === undefined) return;
    // A tap takes the focus only later, when this edit would have written over what was typed.
    const typing = document.activeElement;
    if (typing instanceof HTMLElement && typing.matches("input, textarea")) typing.blur();
    if (pressed !== cell && this.#drawsJumps) this.#picked ??= pressed;
    this.#cursor = cell;
    this.#pick(cell);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.#step(arrow);
    else if (event.key === "Enter" || event.key === " ") this.#pick(this.#cursor);
    else if (event.key === "Delete" || event.key === "Backspace")
      this.#clear(this.#picked ?? this.#cursor);
    else if (event.key === "Escape") this.#finishPicking();
    else return;
    event.preventDefault();
  }

  /** @param {Point} direction */
  #step([across, down]) {
    const [x, y] = this.#board.centre(this.#cursor) ?? [0, 0];
    const size = this.#board.cellSize;
    this.#point(this.#board.cellAt([x + across * size, y + down * size]));
    this.#board.reveal(this.#cursor);
    announce(contents(this.#game, this.#cursor));
    const visits = this.#board.picture?.visits?.[this.#cursor];
    if (visits !== undefined) announce(`${figure(visits, 2)} visits`);
  }

  /** @param {number} cell */
  #clear(cell) {
    this.#onEdit((game) => clearCell(game, cell));
    announce(contents(this.#game, cell));
  }

  /** @param {number} cell */
  #pick(cell) {
    const [tool, first] = [this.#tool, this.#picked];
    if (this.#picking) {
      this.#picking.onPick(cell);
      return announce(contents(this.#game, cell));
    }
    // After the tap's own click, which would otherwise land in the dialog.
    if (tool === "label")
      return void setTimeout(showLabelDialog, 0, this.#game, cell, this.#onEdit);
    if (tool === "erase") return this.#clear(cell);
    if (tool !== "jump") {
      this.#onEdit((game) => toggleCell(game, tool, cell));
      return announce(contents(this.#game, cell));
    }
    this.#picked = first === undefined ? cell : undefined;
    this.#draw();
    if (first === undefined || first === cell) return announce(this.#hint.textContent ?? "");
    this.#onEdit((game) => {
      const end = endOn(game, first);
      if (end) end.jump[end.index] = cell;
      else game.jumps.push([first, cell]);
    });
    announce(contents(this.#game, cell));
  }

  get #drawsJumps() {
    return this.#tool === "jump" && !this.#picking;
  }

  #draw() {
    const board = this.#board;
    const lent = this.#picking?.cells() ?? [];
    const chosen = [...(board.picture?.centres.keys() ?? [])].filter((cell) => holds(lent, cell));
    const held = this.#picked ?? (this.#drawsJumps ? this.#pressed : undefined);
    const end = held === undefined ? undefined : endOn(this.#game, held);
    const anchor = end ? end.jump[1 - end.index] : held;
    fill(
      this.#layer,
      anchor !== undefined && jumpLine(board, [anchor, this.#cursor], "mark-rubber"),
      held !== undefined && cellMark(board, held, "mark-picked"),
      ...chosen.map((cell) => cellMark(board, cell, "mark-picked")),
      cellMark(board, this.#cursor, "mark-cursor"),
    );
    if (this.#picking)
      fill(this.#hint, `Pick the cells for “${this.#picking.purpose}”. Pick one again to drop it.`);
    else if (this.#picked === undefined) fill(this.#hint, TOOLS[this.#tool].hint);
    else if (end)
      fill(this.#hint, `Now pick a new cell for this end of the ${jumpKind(end.jump)} on ${held}.`);
    else fill(this.#hint, `From ${held}. Now pick where it ends.`);
  }
}
