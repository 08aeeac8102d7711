// A design's house rules, in the order in which they act, and the ready ones to start from.

import { announce } from "../announce.js";
import { button, oneTap } from "../controls.js";
import { isEmptyCell } from "../design/edits.js";
import { assign, h } from "../dom.js";
import { keyNamed, resolve } from "../settings/keys.js";
import { toggled } from "./numbers.js";
import { RuleRow } from "./rule-row.js";

/** @import { Picking } from "../design/editor.js" */
/** @import { Edit } from "../settings/form.js" */
/** @import { Game, ReadyRule, Verdict } from "../types.js" */
/** @import { Slot } from "./slot.js" */

/**
 * The empty cell nearest the middle of the board.
 * @param {Game} game
 */
function spareCell(game) {
  const middle = Math.ceil((game.start + game.size) / 2);
  for (let away = 0; middle + away < game.size; away++)
    for (const cell of [middle + away, middle - away]) if (isEmptyCell(game, cell)) return cell;
  return middle;
}

/**
 * @param {Game} game
 * @param {ReadyRule} ready
 */
function addReady(game, { rule, counters }) {
  const added = structuredClone(rule);
  const rules = game.house_rules ?? [];
  for (let number = 2; rules.some(({ name }) => name === added.name); number++)
    added.name = `${rule.name} ${number}`;
  if (added.if?.cell) added.if.cell = [spareCell(game)];
  game.house_rules = [...rules, added];
  if (counters) game.counters = { ...counters, ...game.counters };
}

export class RuleList {
  #list = h("ol", { class: "rule-list" });
  /** @type {RuleRow[]} They are reused, so an edit never takes the focus away. */
  #rows = [];
  /** The index of the rule whose form is open. */
  #open = -1;
  /** @type {string | undefined} The cells that a ready rule was given, which a pick replaces. */
  #givenCells;
  /** @type {Map<string, string>} The server's sentence for each rule, by the rule's JSON. */
  #sentences = new Map();
  #game;
  #onEdit;
  #onPick;
  #starters;

  /**
   * @param {Game} game
   * @param {ReadyRule[]} ready
   * @param {(edit: Edit) => void} onEdit
   * @param {(picking: Picking | undefined) => void} onPick
   */
  constructor(game, ready, onEdit, onPick) {
    this.#game = game;
    this.#onEdit = onEdit;
    this.#onPick = onPick;
    this.#starters = ready.map((one) =>
      button(
        one.label,
        oneTap(() => this.#add(one)),
        { icon: "plus" },
      ),
    );
    this.element = h(
      "div",
      { class: "stack" },
      this.#list,
      h("p", { class: "muted" }, "Add a rule, then make it your own."),
      h("div", { class: "starters", role: "group", "aria-label": "Add a rule" }, ...this.#starters),
    );
  }

  /** @param {Game} game */
  show(game) {
    this.#game = game;
    const [rules, counters] = [game.house_rules ?? [], Object.keys(game.counters ?? {})];
    for (const row of this.#rows.splice(rules.length)) row.element.remove();
    if (this.#open >= rules.length) this.#openAt(-1);
    rules.forEach((rule, index) => {
      const row = (this.#rows[index] ??= this.#newRow(index));
      const [isFirst, isLast] = [index === 0, index === rules.length - 1];
      row.show(rule, { isFirst, isLast, isOpen: index === this.#open, counters });
      const sentence = this.#sentences.get(JSON.stringify(rule));
      if (sentence) row.tell(sentence);
      assign(row.element, { "data-untold": !sentence });
    });
  }

  /** @param {Verdict} verdict Of the design on show. */
  showVerdict({ played }) {
    if (played) this.#sentences.clear();
    this.#game.house_rules?.forEach((rule, index) => {
      const sentence = played?.house_rules[index]?.sentence;
      if (sentence) this.#sentences.set(JSON.stringify(rule), sentence);
      else if (!this.#sentences.has(JSON.stringify(rule))) this.#rows[index].tell("");
    });
    this.show(this.#game);
  }

  /** @param {number} index */
  #newRow(index) {
    const list = resolve(keyNamed("house_rules").takes);
    const row = new RuleRow(list.kind === "list" ? list.of : list, {
      onChange: (rule) => this.#onEdit((game) => game.house_rules?.splice(index, 1, rule)),
      onPickCells: (slot) => this.#pickCells(slot),
      onToggle: () => {
        this.#openAt(this.#open === index ? -1 : index);
        this.show(this.#game);
      },
      onMove: (step) => this.#move(index, step),
      onRemove: () => this.#remove(index),
    });
    this.#list.append(row.element);
    return row;
  }

  /** @param {number} index */
  #openAt(index) {
    this.#open = index;
    this.#givenCells = undefined;
    this.#onPick(undefined);
  }

  /** @param {ReadyRule} ready */
  #add(ready) {
    const index = this.#rows.length;
    this.#openAt(index);
    this.#onEdit((game) => addReady(game, ready));
    this.#givenCells = String(this.#game.house_rules?.[index].if?.cell);
    this.#rows[index].focus("edit");
    this.#rows[index].element.scrollIntoView({ block: "nearest" });
    announce(`Added the rule ${this.#game.house_rules?.[index].name}.`);
  }

  /**
   * @param {number} index
   * @param {-1 | 1} step
   */
  #move(index, step) {
    this.#openAt(this.#open === index ? index + step : -1);
    this.#onEdit(({ house_rules: rules = [] }) =>
      rules.splice(index + step, 0, ...rules.splice(index, 1)),
    );
    this.#rows[index + step].focus(step < 0 ? "up" : "down");
    announce(`It is rule ${index + step + 1} now.`);
  }

  /** @param {number} index */
  #remove(index) {
    this.#openAt(-1);
    if (index === this.#rows.length - 1) this.#starters[0].focus({ preventScroll: true });
    this.#onEdit((game) => {
      announce(`Removed the rule ${game.house_rules?.splice(index, 1)[0].name}.`);
      if (game.house_rules?.length === 0) delete game.house_rules;
    });
  }

  /** @param {Slot} slot */
  #pickCells(slot) {
    this.#onPick({
      purpose: slot.form.value.name,
      cells: () => slot.value ?? [],
      onPick: (cell) => {
        const isFirstPick = String(slot.value) === this.#givenCells;
        this.#givenCells = undefined;
        slot.reshape(toggled(isFirstPick ? [] : (slot.value ?? []), cell));
      },
      onDone: () => slot.form.element.scrollIntoView({ block: "nearest" }),
    });
  }
}
