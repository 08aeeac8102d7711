// The time left until the server rolls for a player.

import { announce } from "../announce.js";
import { h } from "../dom.js";

const TICK_MS = 250;
const URGENT_SECONDS = 5;

export class Timer {
  element = h("span", { class: "timer", role: "timer", hidden: true });
  /** @type {number | null} */
  #deadline = null;
  #mine = false;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const ticks = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticks));
  }

  /**
   * @param {number | null} deadline By this device's clock; `null` hides the timer.
   * @param {boolean} mine Whether to warn a screen reader as time runs out.
   */
  set(deadline, mine) {
    this.#deadline = deadline;
    this.#mine = mine;
    this.#tick();
  }

  #tick() {
    this.element.hidden = this.#deadline === null;
    if (this.#deadline === null) return;
    const seconds = Math.max(0, Math.ceil((this.#deadline - Date.now()) / 1000));
    const urgent = seconds <= URGENT_SECONDS;
    if (urgent && this.#mine && !this.element.classList.contains("urgent"))
      announce(`${seconds} seconds left.`);
    this.element.classList.toggle("urgent", urgent);
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
    if (this.element.textContent !== text) this.element.textContent = text;
  }
}
