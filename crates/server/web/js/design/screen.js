// The designer: every edit goes into the history, then to the server for a verdict.

import { announce } from "../announce.js";
import * as api from "../api.js";
import { button, enable, panel, requireValid } from "../controls.js";
import { assign, fill, h, nameText } from "../dom.js";
import { counterFields, labelFields } from "../house/named.js";
import { RuleList } from "../house/rule-list.js";
import { latestOnly } from "../latest.js";
import { ruleFields } from "../settings/form.js";
import { boardSummary, gameTitle } from "../settings/labels.js";
import { boardFields } from "./board-fields.js";
import { Canvas } from "./canvas.js";
import { FieldFault } from "./field-fault.js";
import { Figures } from "./figures.js";
import { printSheet, showDownloadDialog } from "./files.js";
import { generateForm } from "./generate.js";
import { DesignHistory } from "./history.js";
import { jumpFields } from "./jumps.js";
import { Notices } from "./notices.js";
import { showOpenDialog } from "./open.js";

/** @import { Edit } from "../settings/form.js" */
/** @import { Game, Warning } from "../types.js" */

/** @param {AbortSignal} signal */
export async function designScreen(signal) {
  const { presets, house_rules } = await api.presets();
  const history = new DesignHistory({ ...presets[0].game, name: "My board" });
  const canvas = new Canvas(history.game, edit, signal);
  const figures = new Figures(signal);
  const notices = new Notices(edit);
  const fieldFault = new FieldFault();
  const fields = {
    rules: ruleFields(edit),
    house: new RuleList(history.game, house_rules, edit, (picking) => canvas.lend(picking)),
    counters: counterFields(edit),
    labels: labelFields(edit),
    board: boardFields(edit),
    jumps: jumpFields(edit),
    generate: generateForm(asShown, edit, signal),
  };
  const [title, summary] = [h("h1", {}), h("p", { class: "muted" })];
  const undo = button("Undo", () => move(-1), { icon: "undo", class: "icon-only" });
  const redo = button("Redo", () => move(1), { icon: "redo", class: "icon-only" });
  const open = button("Open", () => showOpenDialog(presets, onOpen), { icon: "open" });
  const needValid = [
    button("Download", () => showDownloadDialog(asShown()), { icon: "download" }),
    button("Print", () => printSheet(asShown()), { icon: "print" }),
    button("Play it", play, { icon: "play", class: "primary" }),
  ];
  const judge = latestOnly(fetchVerdict, (error) => figures.fail(error, show));

  /** The design, unless a field shows a value that could not go into it. */
  function asShown() {
    for (const { element } of [fields.rules, fields.board, fields.house]) requireValid(element);
    return history.game;
  }

  function play() {
    asShown();
    location.hash = "#/new/design";
  }

  /** @param {Edit} change */
  function edit(change) {
    history.catchUp();
    const game = structuredClone(history.game);
    change(game);
    replace(game);
  }

  /**
   * @param {Game} game
   * @param {Warning[]} warnings
   */
  function onOpen(game, warnings) {
    notices.noteOpened(game, warnings);
    replace(game);
  }

  /** @param {Game} game */
  function replace(game) {
    history.push(game);
    show();
  }

  /** @param {-1 | 1} step */
  function move(step) {
    if (!history.canMove(step)) return;
    history.move(step);
    announce(step < 0 ? "Undone." : "Redone.");
    show();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const typing =
      event.target instanceof Element && event.target.closest("input, textarea, dialog");
    const key = event.key.toLowerCase();
    if (typing || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    move(key === "y" || event.shiftKey ? 1 : -1);
  }

  function show() {
    const { game } = history;
    document.title = "Design · Ladders";
    fill(title, nameText(gameTitle(game)));
    fill(summary, boardSummary(game));
    enable(undo, history.canMove(-1));
    enable(redo, history.canMove(1));
    for (const view of [canvas, ...Object.values(fields)]) view.show(game);
    figures.expire();
    return judge();
  }

  async function fetchVerdict() {
    const { game } = history;
    const verdict = await api.verdict(game, signal);
    if (game !== history.game) return;
    const valid = verdict.faults.length === 0;
    for (const control of needValid) enable(control, valid);
    figures.show(valid ? game : undefined);
    notices.show(game, verdict);
    fields.house.showVerdict(verdict);
    fieldFault.show(verdict.faults);
    await canvas.showVerdict(verdict);
  }

  addEventListener("keydown", onKey, { signal });
  addEventListener("online", judge, { signal });
  // A page that comes back by the Back button has heard of no changes.
  for (const type of ["storage", "pageshow"])
    addEventListener(type, () => history.catchUp() && show(), { signal });
  await show();
  const screen = h(
    "div",
    { class: "design" },
    h(
      "div",
      { class: "design-main" },
      h(
        "div",
        { class: "spread design-title" },
        h("div", {}, title, figures.glance),
        h("div", { class: "row" }, undo, redo),
      ),
      canvas.element,
    ),
    h(
      "div",
      { class: "stack design-side" },
      notices.element,
      h("div", { class: "tools" }, open, ...needValid),
      figures.element,
      panel(
        "House rules",
        fields.house.element,
        assign(panel("Counters", fields.counters.element), { class: "panel inset" }),
      ),
      panel("Dice and rules", fields.rules.element),
      panel("Board", fields.board.element),
      panel("Labels", fields.labels.element),
      panel("Snakes and ladders", h("div", { class: "stack" }, summary, fields.jumps.element)),
      panel("Generate to a target", fields.generate.element),
    ),
  );
  fieldFault.watch(screen);
  return screen;
}
