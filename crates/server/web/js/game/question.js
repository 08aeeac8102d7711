// The question that a roll waits for. Everyone sees it, and the player who is asked can answer.

import { announce } from "../announce.js";
import * as api from "../api.js";
import { button, oneTap, settle } from "../controls.js";
import { fill, h, nameText } from "../dom.js";
import { figure, percent } from "../format.js";
import { Problem } from "../request.js";
import { sound } from "./sounds.js";

/** @import { Visit } from "./screen.js" */
/** @import { Card, Question } from "../types.js" */

/** @param {Card} card */
function quizCard({ question, answer }) {
  const back = h("p", { class: "answer", tabindex: -1 });
  const turnOver = oneTap(() => {
    control.remove();
    fill(back, nameText(answer)).focus({ preventScroll: true });
  });
  const control = button("Show the answer", turnOver);
  return h("div", { class: "quiz-card" }, h("p", {}, nameText(question)), back, control);
}

export class QuestionPanel {
  element = h("div", { class: "stack question", role: "group", "aria-label": "Question" });
  #visit;
  #shown = "";

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    this.element.hidden = true;
  }

  /**
   * @param {Question | null} question
   * @param {string | undefined} token That of the player who is asked, if they are on this device.
   */
  show(question, token) {
    const shown = JSON.stringify([question, token]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.element.hidden = question === null;
    if (question === null) return void fill(this.element);

    const { player, text, options, card, kind } = question;
    const heading = h("h3", { tabindex: -1 }, nameText(text));
    const choices = options.map((label, index) =>
      token
        ? button(
            label,
            oneTap(() => this.#answer(question, index + 1, token)),
            { class: "wordy" },
          )
        : h("span", { class: "option" }, nameText(label)),
    );
    const items = choices.map((choice) => h("li", {}, choice));
    const hint = button("Hint", () => this.#hint(question, items, hint), {
      icon: "spark",
      class: "quiet",
    });
    fill(
      this.element,
      card && quizCard(card),
      heading,
      h("ul", { class: "options" }, ...items),
      token && kind === "choose" && hint,
      !token && h("p", { class: "muted" }, "Waiting for ", nameText(player), " to answer."),
    );
    settle(this.element);
    announce([`${player} is asked:`, card?.question, text, `${options.join(", or ")}.`].join(" "));
    sound("question");
    if (token) heading.focus({ preventScroll: true });
    if (token || card) this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Question} question
   * @param {number} option From 1.
   * @param {string} token
   */
  async #answer(question, option, token) {
    const { id, stream } = this.#visit;
    try {
      stream.accept(await api.answer(id, question, option, token));
    } catch (error) {
      if (!(error instanceof Problem && error.status === 409)) throw error;
      stream.reconnect();
    }
  }

  /**
   * @param {Question} question
   * @param {HTMLElement[]} items One for each option.
   * @param {HTMLElement} control
   */
  async #hint(question, items, control) {
    const { roll, index, options } = await api.hint(this.#visit.id, this.#visit.signal);
    if (roll !== question.roll || index !== question.index) return;
    const worths = options.map(({ win, mean_turns: turns }) =>
      turns === null ? `${percent(win, 1)} to win` : `${figure(turns, 1)} turns to go`,
    );
    items.forEach((item, at) => item.append(h("span", { class: "muted worth" }, worths[at])));
    announce(question.options.map((label, at) => `${label}: ${worths[at]}.`).join(" "));
    items[0].querySelector("button")?.focus({ preventScroll: true });
    control.remove();
  }
}
