// Each player's cell and chance of winning.

import { wasAborted } from "../announce.js";
import * as api from "../api.js";
import { pawnBadge, seatColour } from "../board/pawns.js";
import { assign, fill, h, nameText } from "../dom.js";
import { counted, ordinal, percent } from "../format.js";
import { latestOnly } from "../latest.js";
import { cellOnShow } from "./hops.js";

/** @import { Visit } from "./screen.js" */
/** @import { Holding } from "./seats.js" */
/** @import { Chances, State } from "../types.js" */

/** An estimate with a larger standard error would mislead, and is not shown. */
const LARGEST_ERROR = 0.02;

/**
 * @param {{name: string, bot: boolean}} player
 * @param {Holding} held
 */
export function seatTag({ name, bot }, { players }) {
  const here = players.some(([mine]) => mine === name);
  const text = bot ? "bot" : here && (players.length > 1 ? "here" : "you");
  return text && h("span", { class: "tag" }, text);
}

/**
 * The counters of one player, or with no name those of the table.
 * @param {State} state
 * @param {string} [name]
 */
function counterTags({ counters }, name) {
  return Object.entries(counters).flatMap(([counter, values]) => {
    const isShared = typeof values === "number";
    const value = isShared ? (name === undefined ? values : undefined) : name && values[name];
    return value === undefined
      ? []
      : [h("span", { class: "tag" }, nameText(counter), `: ${value}`)];
  });
}

/**
 * @param {State} state
 * @param {string} name
 */
function playerTags(state, name) {
  const owed = state.owed_turns[name];
  return [
    ...counterTags(state, name),
    owed > 0 && h("span", { class: "tag owed" }, `misses ${counted(owed, "turn")}`),
    state.waiting_for.includes(name) && h("span", { class: "tag" }, "not here yet"),
  ];
}

export class Standings {
  #held;
  #shared = h("p", { class: "row tags" });
  #rows;
  #heading = h("span", { class: "muted" });
  #note = h("p", { class: "muted", hidden: true });
  #state;
  #askedAt = 0;
  /** @type {Chances | undefined} */
  #chances;
  #fetchChances;

  /**
   * @param {Visit} visit
   * @param {State} state
   */
  constructor({ id, held, signal }, state) {
    this.#held = held;
    this.#state = state;
    const names = state.players.map(({ name }) => name);
    this.#rows = state.players.map((player, seat) => {
      const [cell, chance] = [h("span", { class: "muted cell" }), h("span", { class: "chance" })];
      const [who, tags] = [h("span", { class: "who" }), h("span", { class: "row tags" })];
      const row = h(
        "li",
        {},
        pawnBadge(player.name, names),
        who,
        cell,
        chance,
        h("span", { class: "bar" }),
        tags,
      );
      row.style.setProperty("--seat", seatColour(seat));
      return { name: player.name, row, who, cell, chance, tags };
    });
    this.#fetchChances = latestOnly(
      async () => this.#takeChances(await api.chances(id, signal)),
      (error) => wasAborted(error) || this.#takeChances(undefined),
    );
    const list = h("ol", {}, ...this.#rows.map(({ row }) => row));
    this.element = h(
      "section",
      { class: "card stack standings" },
      h("div", { class: "spread" }, h("h2", {}, "Players"), this.#heading),
      list,
      this.#shared,
      this.#note,
    );
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    const shared = counterTags(state);
    fill(
      this.#shared,
      shared.length > 0 && h("span", { class: "muted" }, "Shared by all"),
      ...shared,
    );
    for (const [seat, { name, row, who, cell, tags }] of this.#rows.entries()) {
      fill(who, nameText(name), seatTag(state.players[seat], this.#held()));
      fill(tags, ...playerTags(state, name));
      const [place, at] = [state.ranking.indexOf(name), cellOnShow(state, name)];
      assign(row, { "aria-current": name === state.current_player && "true" });
      fill(
        cell,
        place >= 0 ? `finished ${ordinal(place + 1)}` : at === 0 ? "at the start" : `on ${at}`,
      );
    }
    if (state.status === "playing" && (state.next_roll !== this.#askedAt || !this.#chances)) {
      this.#askedAt = state.next_roll;
      this.#fetchChances();
    }
    this.#drawChances();
  }

  /** @param {Chances | undefined} chances */
  #takeChances(chances) {
    this.#chances = chances;
    this.#drawChances();
  }

  #drawChances() {
    const [known, { next_roll, ranking }] = [this.#chances, this.#state];
    // Chances from a roll that is yet to be shown would give it away.
    if (known && known.next_roll > next_roll) return;
    const isRough = known?.win_standard_error?.some((error) => error > LARGEST_ERROR);
    const chances = isRough ? undefined : known;
    const about = chances?.method === "simulated" ? "Estimated chance" : "Chance";
    fill(this.#heading, chances && `${about} ${ranking.length > 0 ? "to finish next" : "to win"}`);
    this.#rows.forEach(({ name, row, chance }, seat) => {
      const share = ranking.includes(name) ? undefined : chances?.win[seat];
      row.style.setProperty("--share", String(share ?? 0));
      fill(chance, share !== undefined && percent(share));
    });
    this.#note.hidden = !chances || chances.nobody_wins < 0.005;
    fill(this.#note, `Chance that nobody finishes: ${percent(chances?.nobody_wins ?? 0)}`);
  }
}
