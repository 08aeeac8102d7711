// Whose turn it is, the dice, and the button that rolls them.

import * as api from "../api.js";
import { seatColour } from "../board/pawns.js";
import { DOUBLE_TAP_MS, button, enable } from "../controls.js";
import { fill, h, nameText } from "../dom.js";
import { pause } from "../motion.js";
import { Problem } from "../request.js";
import { gameTitle } from "../settings/labels.js";
import { DiceView } from "./dice.js";
import { QuestionPanel } from "./question.js";
import { sound } from "./sounds.js";
import { Timer } from "./timer.js";
import { describe } from "./words.js";

/** @import { Visit } from "./screen.js" */
/** @import { Question, State, Turn } from "../types.js" */

export class TurnPanel {
  #visit;
  #state;
  #moving = false;
  /** The button is off as it appears and after a roll, so that a double tap counts once. */
  #resting = true;
  #heading = h("h2", { tabindex: -1 });
  #latest = h("div", { class: "latest muted" });
  /** @type {HTMLElement | undefined} A person's roll stays to be read while the bots make theirs. */
  #personsRoll;
  #button = button("Roll", () => this.#roll(), { class: "primary large" });
  #watching = h("span", { class: "tag" }, "Watching");
  #absence = h("p", { class: "muted absence", hidden: true });
  #question;
  #timer;

  /**
   * @param {Visit} visit
   * @param {State} state
   */
  constructor(visit, state) {
    this.#visit = visit;
    this.#state = state;
    this.#timer = new Timer(visit.signal);
    this.#question = new QuestionPanel(visit);
    this.dice = new DiceView(visit.game.dice.count ?? 1);
    this.#button.autofocus = true;
    // A held key is one press.
    this.#button.addEventListener(
      "keydown",
      (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
    );
    fill(this.#latest, "First to the goal wins. Good luck!");
    const middle = h("div", { class: "whose" }, this.#heading, this.#timer.element);
    this.element = h(
      "section",
      { class: "card turn" },
      this.dice.element,
      middle,
      this.#button,
      this.#watching,
      this.#latest,
      this.#question.element,
      this.#absence,
    );
    pause(DOUBLE_TAP_MS).then(() => this.#wake());
  }

  /** Whose turn it is, in words. */
  get headline() {
    return this.#heading.textContent ?? "";
  }

  focus() {
    (this.#button.hidden ? this.#heading : this.#button).focus({ preventScroll: true });
  }

  /**
   * @param {State} state
   * @param {number | null} deadline
   */
  show(state, deadline) {
    const wasMine = this.#token() !== undefined;
    this.#state = state;
    this.#moving = false;
    const name = state.current_player;
    const mine = this.#token() !== undefined;
    if (mine && !wasMine) sound("turn");
    this.#button.hidden = this.#visit.held().players.length === 0;
    this.#watching.hidden = !this.#button.hidden;
    if (state.question?.faces) this.dice.show(state.question.faces);
    this.#latest.hidden = Boolean(state.question?.faces);
    this.#ask(state.question);
    this.#absence.hidden = mine || name === null || !state.waiting_for.includes(name);
    fill(this.#absence, nameText(name ?? ""), " has not joined the rematch yet.");
    if (name === null) fill(this.#heading, "Game over");
    else if (mine && this.#visit.held().players.length === 1) fill(this.#heading, "Your turn");
    else fill(this.#heading, nameText(name), "’s turn");
    const seat = state.players.findIndex((player) => player.name === name);
    this.element.style.setProperty("--seat", seatColour(seat) ?? "");
    this.#timer.set(deadline, mine);
    document.title = `${mine ? "Your turn" : gameTitle(this.#visit.game)} · Ladders`;
    this.#arm();
  }

  /** Switches the button off while a roll is played out. */
  hold() {
    this.#moving = true;
    this.#ask(null);
    this.#timer.set(null, false);
    this.#arm();
  }

  /** @param {Turn} turn */
  tell(turn) {
    const told = h("p", {}, describe(turn));
    const isBots = this.#state.players.some(({ name, bot }) => bot && name === turn.player);
    fill(this.#latest, isBots && this.#personsRoll, told);
    if (!isBots) this.#personsRoll = told;
  }

  /** @param {Question | null} question */
  #ask(question) {
    if (this.#question.element.contains(document.activeElement) && !question) this.focus();
    this.#question.show(question, this.#token());
  }

  #token() {
    return this.#visit.held().players.find(([name]) => name === this.#state.current_player)?.[1];
  }

  #arm() {
    const isBusy = this.#moving || this.#resting || this.#state.question !== null;
    enable(this.#button, !isBusy && this.#token() !== undefined);
  }

  #wake() {
    this.#resting = false;
    this.#arm();
  }

  async #roll() {
    const { id, stream } = this.#visit;
    const rest = pause(DOUBLE_TAP_MS);
    this.#resting = true;
    this.#arm();
    try {
      stream.accept(await api.roll(id, this.#state.next_roll, this.#token() ?? ""));
    } catch (error) {
      if (!(error instanceof Problem && error.status === 409)) throw error;
      stream.reconnect();
    } finally {
      await rest;
      this.#wake();
    }
  }
}
