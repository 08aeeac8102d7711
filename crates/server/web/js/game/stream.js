// A game's events, in order and once each, over a connection that mends itself.

import { gamePath } from "../api.js";

/** @import { Question, State, Turn } from "../types.js" */

/**
 * @typedef {object} Listener
 * @property {(turn: Turn) => void} onRoll
 * @property {(state: State) => void} onState
 * @property {() => void} onReset The server has lost rolls that it had sent.
 * @property {(connected: boolean) => void} onConnection
 */

/** The server sends something every ten seconds, so this much silence is a dead connection. */
const SILENCE_MS = 25_000;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 4000;

export class Stream {
  #id;
  #last;
  #listener;
  #signal;
  /** @type {EventSource | undefined} */
  #source;
  #timer = 0;
  #failures = 0;

  /**
   * @param {string} id
   * @param {number} after The number of the last roll that is not wanted.
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(id, after, listener, signal) {
    this.#id = id;
    this.#last = after;
    this.#listener = listener;
    this.#signal = signal;
    document.addEventListener("visibilitychange", () => this.reconnect(), { signal });
    addEventListener("online", () => this.reconnect(), { signal });
    addEventListener("offline", () => this.#retry(), { signal });
    signal.addEventListener("abort", () => this.#close());
    this.reconnect();
  }

  /** Opens a new connection. A hidden tab holds none, as a browser has only six for a host. */
  reconnect() {
    this.#close();
    if (document.hidden || this.#signal.aborted) return;
    const source = new EventSource(
      gamePath(this.#id, `/events?state=true&sentences=true&after=${this.#last}`),
    );
    this.#source = source;
    this.#watchForSilence();
    source.addEventListener("ping", () => this.#watchForSilence());
    source.addEventListener("message", ({ data }) => this.accept(JSON.parse(data)));
    source.addEventListener("state", ({ data }) => this.#onState(JSON.parse(data)));
    source.addEventListener("reset", () => this.#listener.onReset());
    // An EventSource gives up for good on any status but 200, so its own retry is not used.
    source.addEventListener("error", () => this.#retry());
  }

  /**
   * Passes on a roll if it is the next one. The answer to a request may bring it first.
   * @param {Turn | {question: Question}} turn A question comes with the next state anyway.
   */
  accept(turn) {
    if (!("number" in turn) || turn.number !== this.#last + 1) return;
    this.#last = turn.number;
    this.#listener.onRoll(turn);
  }

  /** @param {State} state */
  #onState(state) {
    this.#failures = 0;
    this.#watchForSilence();
    this.#listener.onConnection(true);
    if (state.next_roll > this.#last) this.#listener.onState(state);
  }

  #watchForSilence() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#retry(), SILENCE_MS);
  }

  #retry() {
    this.#close();
    this.#listener.onConnection(false);
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // At random, so that a classroom does not come back in one instant.
    this.#timer = window.setTimeout(() => this.reconnect(), wait * (0.5 + Math.random() / 2));
  }

  #close() {
    clearTimeout(this.#timer);
    this.#source?.close();
  }
}
