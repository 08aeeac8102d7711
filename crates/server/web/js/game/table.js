// A game in play. Rolls and states queue up, and are shown one after another.

import { announce, report, toast } from "../announce.js";
import { Pawns } from "../board/pawns.js";
import { settle } from "../controls.js";
import { fill, h, nameText } from "../dom.js";
import { animates, hurry } from "../motion.js";
import { gameTitle } from "../settings/labels.js";
import { aboutCard } from "./about.js";
import { animateHop, cellOnShow, hopsLeft, soundOutcome, wayTo } from "./hops.js";
import { Log } from "./log.js";
import { resultCard } from "./result.js";
import { holdRematch } from "./seats.js";
import { sound } from "./sounds.js";
import { Standings } from "./standings.js";
import { TurnPanel } from "./turn.js";
import { describe } from "./words.js";

/** @import { Way } from "./hops.js" */
/** @import { Visit } from "./screen.js" */
/** @import { State, Turn } from "../types.js" */

/** With more rolls than this still to show, pawns jump to their cells so as to catch up. */
const LONGEST_BACKLOG = 4;

/** The share of one roll's usual time in which the rest are shown once a timer runs. */
const HURRIED = 0.25;

/** @param {State} state */
function deadlineOf({ seconds_left }) {
  return seconds_left === null ? null : Date.now() + seconds_left * 1000;
}

export class Table {
  #visit;
  /** The game as far as it has been shown. */
  #state;
  #newestRoll;
  #queue = Promise.resolve();
  #pawns;
  #panel;
  #standings;
  #log;
  #about;
  #result = h("div", { hidden: true });

  /**
   * @param {Visit} visit
   * @param {State} state
   */
  constructor(visit, state) {
    this.#visit = visit;
    this.#state = state;
    this.#newestRoll = state.next_roll - 1;
    const names = state.players.map(({ name }) => name);
    this.#pawns = new Pawns(visit.board, names);
    this.#log = new Log(names);
    this.#panel = new TurnPanel(visit, state);
    this.#standings = new Standings(visit, state);
    this.#about = aboutCard(visit, () => this.#state);
    const rolls = h("section", { class: "card stack" }, h("h2", {}, "Rolls"), this.#log.element);
    this.element = h(
      "div",
      { class: "table" },
      h("h1", { class: "visually-hidden" }, nameText(gameTitle(visit.game))),
      visit.board.element,
      h(
        "div",
        { class: "stack" },
        this.#result,
        this.#panel.element,
        this.#standings.element,
        rolls,
        this.#about.element,
      ),
    );
    visit.signal.addEventListener("abort", () => hurry(1));
    this.#show(state, deadlineOf(state));
    visit.board.reveal(state.positions[state.current_player ?? names[0]]);
  }

  focus() {
    this.#panel.focus();
  }

  /** @param {Turn} turn */
  addRoll(turn) {
    this.#newestRoll = Math.max(this.#newestRoll, turn.number);
    this.#enqueue(() =>
      turn.number < this.#state.next_roll ? this.#recount(turn) : this.#play(turn),
    );
  }

  /** @param {State} state */
  addState(state) {
    const deadline = deadlineOf(state);
    const isMine = this.#visit.held().players.some(([name]) => name === state.current_player);
    const unshown = state.next_roll - this.#state.next_roll;
    // A person's timer does not wait for the rolls before theirs to be shown.
    const isUrgent = deadline !== null && isMine && unshown > 0;
    if (isUrgent) hurry(HURRIED / unshown);
    this.#enqueue(async () => {
      const { question } = state;
      const asked = this.#state.question;
      if (question && question.index !== asked?.index)
        await this.#animate(question.faces, wayTo(question, this.#state));
      if (isUrgent) hurry(1);
      this.#show(state, deadline);
    });
  }

  /** @param {() => unknown} step */
  #enqueue(step) {
    this.#queue = this.#queue
      .then(async () => void (this.#visit.signal.aborted || (await step())))
      .catch(report);
  }

  /** @param {Turn} turn */
  #recount(turn) {
    this.#panel.dice.show(turn.faces);
    this.#panel.tell(turn);
    this.#visit.board.reveal(turn.to);
    this.#log.add(turn);
  }

  /** @param {Turn} turn */
  async #play(turn) {
    const keepingUp = this.#newestRoll - turn.number <= LONGEST_BACKLOG;
    if (keepingUp) await this.#animate(turn.faces, turn);
    if (this.#visit.signal.aborted) return;
    this.#recount(turn);
    const moved = Object.fromEntries(
      [turn, ...turn.displaced].map(({ player, to }) => [player, to]),
    );
    const positions = { ...this.#state.positions, ...moved };
    this.#show(
      {
        ...this.#state,
        positions,
        next_roll: turn.number + 1,
        current_player: turn.next,
        question: null,
      },
      null,
    );
    if (!keepingUp) return;
    soundOutcome(turn);
    announce(`${describe(turn).textContent} ${this.#panel.headline}.`);
  }

  /**
   * Shows a roll, or the part of it between two questions.
   * @param {number[] | null} faces
   * @param {Way} way
   */
  async #animate(faces, way) {
    this.#panel.hold();
    if (faces && !this.#state.question?.faces) {
      this.#panel.dice.show(faces);
      sound("roll");
      await this.#panel.dice.tumble();
    }
    if (!animates()) return;
    for (const hop of hopsLeft(way, this.#state)) await animateHop(hop, this.#pawns, this.#visit);
  }

  /**
   * @param {State} state
   * @param {number | null} deadline
   */
  #show(state, deadline) {
    const before = this.#state;
    this.#state = state;
    const cells = new Map(state.players.map(({ name }) => [name, cellOnShow(state, name)]));
    this.#pawns.place(cells, state.current_player);
    for (const [seat, { name, bot }] of state.players.entries())
      if (bot && !before.players[seat].bot) toast(`A bot now plays for ${name}.`);

    this.#panel.show(state, deadline);
    this.#standings.show(state);
    this.#about.show();
    if (state.status !== "playing" && (this.#result.hidden || state.rematch !== before.rematch))
      this.#showResult();
  }

  #showResult() {
    const isNews = this.#result.hidden;
    const hadFocus = this.#result.contains(document.activeElement);
    if (this.#state.rematch) holdRematch(this.#state.rematch, this.#visit.held(), false);
    fill(this.#result, resultCard(this.#visit, this.#state));
    this.#result.hidden = false;
    this.#panel.element.hidden = this.#standings.element.hidden = true;
    if (isNews || hadFocus) this.#result.querySelector("h2")?.focus();
    if (isNews) settle(this.#result);
    else toast("A rematch has begun.");
    this.#result.querySelector(".row")?.scrollIntoView({ block: "nearest" });
  }
}
