// What the server works out about a design: its length, and each seat's chance.

import { capitalised, explain, wasAborted } from "../announce.js";
import * as api from "../api.js";
import { seatColour } from "../board/pawns.js";
import { button, select } from "../controls.js";
import { assign, fill, h, nameText } from "../dom.js";
import { figure, ordinal, percent } from "../format.js";
import { latestOnly } from "../latest.js";
import { lengthChart } from "./chart.js";

/** @import { Analysis, Game } from "../types.js" */

const MOST_ADVICE = 3;

/** @param {Analysis["solo"]} solo */
function skill({ strategy, advice = [], at_random }) {
  if (!strategy) return [];
  const mean = at_random?.mean_turns;
  const worth = mean ? ` Choosing at random takes ${figure(mean, 2)} turns.` : "";
  return [
    h("p", { class: "muted" }, `That is with the best choices.${worth}`),
    ...advice.slice(0, MOST_ADVICE).map((text) => h("p", { class: "muted" }, nameText(text))),
  ];
}

/** @param {Analysis["solo"]} solo */
function length({ finish_chance, turns }) {
  const [headline, caption] =
    turns.mean === null && finish_chance !== null
      ? [percent(finish_chance, 1), "of lone pawns ever finish"]
      : [figure(turns.mean, 2), "turns on average, alone"];
  /** @type {[string, number | null | undefined][]} */
  const facts = [
    ["Shortest", turns.min],
    ["Likeliest", turns.mode],
    ["Half by", turns.median],
    ["9 in 10 by", turns.quantiles["0.9"]],
  ];
  return [
    h("p", { class: "headline" }, h("strong", {}, headline), " ", caption),
    h(
      "dl",
      { class: "facts" },
      ...facts.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, figure(value)))),
    ),
    turns.pmf && turns.mode !== null && lengthChart(turns, turns.pmf),
  ];
}

/**
 * @param {string} label
 * @param {number} chance
 * @param {string} colour
 */
function chanceRow(label, chance, colour) {
  const row = h(
    "li",
    {},
    h("span", {}, label),
    h("span", { class: "bar" }),
    h("strong", {}, percent(chance, 1)),
  );
  row.style.setProperty("--share", String(chance));
  row.style.setProperty("--seat", colour);
  return row;
}

/** @param {Analysis["table"]} table */
function seats(table) {
  if (!table.win) return [];
  const rows = table.win.map((chance, seat) =>
    chanceRow(`${ordinal(seat + 1)} seat`, chance, seatColour(seat)),
  );
  if (table.nobody_wins) rows.push(chanceRow("Nobody", table.nobody_wins, "var(--edge)"));
  const method = table.method === "exact" ? "Exact." : "Estimated from simulated games.";
  const mean = table.turns.mean;
  return [
    h("ul", { class: "seats" }, ...rows),
    h(
      "p",
      { class: "muted" },
      method,
      mean ? ` A game takes ${figure(mean, 1)} turns in all, on average.` : "",
    ),
  ];
}

export class Figures {
  /** The headline alone, which stays in sight while the page scrolls, and is read out. */
  glance = h("p", { class: "glance", role: "status" }, "Working it out…");
  #length = h("div", { class: "stack" });
  #seats = h("div", { class: "stack" });
  #players = select([2, 3, 4, 5, 6].map((count) => [String(count), `${count} players`]));
  /** @type {Game | undefined} */
  #game;
  #isExpired = false;
  /** @type {{game?: Game, mean?: string, before?: string}} The last design that had figures. */
  #summed = {};
  #refresh;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#refresh = latestOnly(
      () => this.#fetch(signal),
      (error) => this.fail(error, this.#refresh),
    );
    assign(this.#players, { "aria-label": "Players" }).addEventListener("change", this.#refresh);
    this.element = h(
      "section",
      { class: "card stack figures", "aria-label": "Figures" },
      this.#length,
      h("div", { class: "spread" }, h("h2", {}, "Chance to win"), this.#players),
      this.#seats,
    );
  }

  /** Dims the figures until they are known for a new design. */
  expire() {
    this.#isExpired = true;
    this.#setBusy(true);
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    for (const part of [this.element, this.glance]) assign(part, { "aria-busy": busy && "true" });
  }

  /** @param {Game | undefined} game Nothing while the design has faults. */
  show(game) {
    this.#game = game;
    this.#isExpired = false;
    this.#refresh();
  }

  /** @param {AbortSignal} signal */
  async #fetch(signal) {
    const game = this.#game;
    if (this.#isExpired) return;
    this.#setBusy(game !== undefined);
    if (!game) {
      this.#sumUp("This board has a fault", true);
      fill(
        this.#length,
        h("p", { class: "muted" }, "The figures come back once the faults are put right."),
      );
      fill(this.#seats);
      return;
    }
    const { solo, table, notes } = await api.analyse(game, Number(this.#players.value), signal);
    if (game !== this.#game || this.#isExpired) return;
    fill(this.#length, ...length(solo), ...skill(solo));
    fill(
      this.#seats,
      ...seats(table),
      ...notes.map((note) => h("p", { class: "muted" }, capitalised(note))),
    );
    this.#setBusy(false);
    const headline = this.#length.firstElementChild?.textContent ?? "";
    this.#sumUp(headline + this.#change(game, solo.turns.mean), false);
  }

  /**
   * What the mean was before the last edit, so that nobody has to remember it.
   * @param {Game} game
   * @param {number | null} turns
   */
  #change(game, turns) {
    const mean = turns === null ? undefined : figure(turns, 2);
    if (game !== this.#summed.game) this.#summed = { game, mean, before: this.#summed.mean };
    const { before } = this.#summed;
    return mean && before && mean !== before ? ` (was ${before})` : "";
  }

  /**
   * @param {string} text
   * @param {boolean} isFault
   */
  #sumUp(text, isFault) {
    fill(this.glance, text).classList.toggle("fault", isFault);
  }

  /**
   * Takes the figures away, so that those of an earlier design are not mistaken for this one's.
   * @param {unknown} error
   * @param {() => unknown} retry
   */
  fail(error, retry) {
    if (wasAborted(error)) return;
    this.#sumUp("No figures", true);
    this.#setBusy(false);
    fill(
      this.#length,
      h("p", { class: "notice" }, h("span", {}, explain(error)), button("Try again", retry)),
    );
    fill(this.#seats);
  }
}
