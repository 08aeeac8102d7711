// Each player's cell and chance of winning.

import { wasAborted } from "../announce.js";
import * as api from "../api.js";
import { pawnBadge, seatColour } from "../board/pawns.js";
import { assign, fill, h, nameText } from "../dom.js";
import { ordinal, percent } from "../format.js";
import { latestOnly } from "../latest.js";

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

export class Standings {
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
    this.#state = state;
    const names = state.players.map(({ name }) => name);
    this.#rows = state.players.map((player, seat) => {
      const [cell, chance] = [h("span", { class: "muted cell" }), h("span", { class: "chance" })];
      const who = h("span", { class: "who" }, nameText(player.name), seatTag(player, held()));
      const row = h(
        "li",
        {},
        pawnBadge(player.name, names),
        who,
        cell,
        chance,
        h("span", { class: "bar" }),
      );
      row.style.setProperty("--seat", seatColour(seat));
      return { name: player.name, row, cell, chance };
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
      this.#note,
    );
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    for (const { name, row, cell } of this.#rows) {
      const [place, at] = [state.ranking.indexOf(name), state.positions[name]];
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
