// Before the start: who has a seat, and how to get one.

import { announce, explain, toast } from "../announce.js";
import * as api from "../api.js";
import { pawnBadge } from "../board/pawns.js";
import { button, enable, field, form, oneTap } from "../controls.js";
import { fill, h, nameText } from "../dom.js";
import { notice } from "../faults.js";
import { gameTitle } from "../settings/labels.js";
import { invitation, linkField } from "./invite.js";
import { seatRemover } from "./leaving.js";
import { giveUpSeat, hold } from "./seats.js";
import { seatTag } from "./standings.js";

/** @import { Visit } from "./screen.js" */
/** @import { State } from "../types.js" */

const BOT_NAMES = ["Robo", "Zippy", "Pixel", "Gizmo", "Widget", "Servo", "Nano"];

export class Lobby {
  #visit;
  #state;
  /** @type {Promise<unknown> | undefined} Set while a join awaits its answer. */
  joining;
  #roster = h("ol", { class: "roster" });
  #name = h("input", {
    type: "text",
    required: true,
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: "done",
  });
  #nameField = field("Your name", this.#name);
  #shuffle = h("input", { type: "checkbox" });
  #refusal = h("div", { class: "notices", role: "alert" });
  #start = button("Start game", () => this.#begin(), { icon: "play", class: "primary large" });

  /**
   * @param {Visit} visit
   * @param {State} state
   */
  constructor(visit, state) {
    this.#visit = visit;
    this.#state = state;
    const { id, game, rules, base, board, watching } = visit;
    const { host, players } = visit.held();
    this.#name.autofocus = players.length === 0;
    const joiner = form(
      { class: "inline-form" },
      () => this.#join(),
      this.#nameField,
      h("button", { class: "button" }, "Join"),
    );
    const [joinLink, watchLink] = [`${base}#/game/${id}`, `${base}#/watch/${id}`];

    this.element = h(
      "div",
      { class: "lobby" },
      h(
        "div",
        { class: "lobby-title" },
        h("h1", {}, nameText(gameTitle(game))),
        rules.chips,
        rules.notices,
      ),
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, "Players"),
        this.#roster,
        !watching && joiner,
        this.#refusal,
        host &&
          button(
            "Add a bot",
            oneTap(() => this.#addBot(host)),
            { icon: "bot" },
          ),
        host && h("label", { class: "check" }, this.#shuffle, "Draw who goes first"),
        host ? this.#start : h("p", { class: "muted" }, "Waiting for the host to start the game."),
      ),
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, "Invite"),
        watching
          ? invitation("Link to watch", watchLink)
          : invitation("Link to play", joinLink, linkField("Link to watch", watchLink)),
      ),
      h("div", { class: "stack" }, board.element, rules.sentences),
    );
    this.#name.addEventListener("input", () => this.#draw());
    this.#draw();
  }

  /** @param {State} state */
  addState(state) {
    const [before, now] = [this.#state, state].map(({ players }) =>
      players.map(({ name }) => name),
    );
    for (const name of now) if (!before.includes(name)) announce(`${name} joined.`);
    for (const name of before.filter((name) => !now.includes(name))) {
      const wasMine = this.#visit.held().players.some(([mine]) => mine === name);
      (wasMine ? toast : announce)(`${name} has no seat any more.`);
      giveUpSeat(this.#visit.id, name);
    }
    this.#state = state;
    this.#draw();
  }

  #draw() {
    const held = this.#visit.held();
    const { players } = this.#state;
    const names = players.map(({ name }) => name);
    const rows = players.map((player) =>
      h(
        "li",
        {},
        pawnBadge(player.name, names),
        nameText(player.name),
        seatTag(player, held),
        this.#remover(player.name),
      ),
    );
    fill(
      this.#roster,
      ...rows,
      rows.length === 0 && h("li", { class: "muted" }, "Nobody has joined yet."),
    );
    this.#nameField.firstElementChild?.replaceChildren(
      held.players.length > 0 ? "Another player on this device" : "Your name",
    );
    const willPlay = held.players.length > 0 || this.#name.value.trim() !== "";
    const label = willPlay || players.length === 0 ? "Start game" : "Start without me";
    const caption = this.#start.lastElementChild;
    if (caption && caption.textContent !== label) fill(caption, label);
    enable(this.#start, players.length > 0 || willPlay);
  }

  /** @param {string} name */
  #remover(name) {
    const remove = seatRemover(this.#visit, name);
    const looks = /** @type {const} */ ({ icon: "close", class: "icon-only quiet" });
    return remove && button(`Remove ${name}`, oneTap(remove), looks);
  }

  /** Seats the name that has been typed, and tells whether that worked. */
  #join() {
    const joined = this.#askForSeat().finally(() => (this.joining = undefined));
    this.joining = joined;
    return joined;
  }

  async #askForSeat() {
    const { id, game } = this.#visit;
    const typed = this.#name.value;
    try {
      if (typed.trim() === "") throw new Error("type a name to join.");
      const { name, token } = await api.join(id, typed);
      hold(id, { title: gameTitle(game), players: [...this.#visit.held().players, [name, token]] });
    } catch (error) {
      fill(this.#refusal, notice("fault", explain(error)));
      return false;
    }
    if (this.#name.value === typed) this.#name.form?.reset();
    fill(this.#refusal);
    this.#draw();
    return true;
  }

  /** @param {string} host */
  #addBot(host) {
    const taken = this.#state.players.map(({ name }) => name);
    const names = [...BOT_NAMES, ...taken.map((_, index) => `Bot ${index + BOT_NAMES.length + 1}`)];
    return api.addBot(this.#visit.id, names.filter((name) => !taken.includes(name))[0], host);
  }

  async #begin() {
    // Somebody who types a name and presses Start means to play.
    if (this.#name.value.trim() !== "" && !(await this.#join())) return;
    await api.start(this.#visit.id, this.#visit.held().host ?? "", this.#shuffle.checked);
  }
}
