// Leaving a game, taking a seat from a player, and ending the game.

import * as api from "../api.js";
import { button, oneTap, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { giveUpSeat } from "./seats.js";

/** @import { Visit } from "./screen.js" */
/** @import { State } from "../types.js" */

/**
 * What frees the seat of `name`, if this device may do that.
 * @param {Visit} visit
 * @param {string} name
 */
export function seatRemover({ id, held }, name) {
  const { host, players } = held();
  const token = players.find(([mine]) => mine === name)?.[1] ?? host;
  if (!token) return undefined;
  return async () => {
    await api.removeSeat(id, name, token);
    giveUpSeat(id, name);
  };
}

/**
 * Offers what this device may do. None of it can be undone, so the dialog also asks for assent.
 * @param {Visit} visit
 * @param {State} state
 */
export function showLeavingDialog(visit, state) {
  const { host, players } = visit.held();
  /**
   * @param {string} label
   * @param {() => Promise<unknown>} action
   */
  const offer = (label, action) =>
    button(
      label,
      oneTap(() => action().then(() => dialog.close())),
      { class: "wordy" },
    );
  const people = state.players.filter(({ name, bot }) => !bot && !state.ranking.includes(name));
  const offers = people.map(({ name }) => {
    const remove = seatRemover(visit, name);
    const isMine = players.some(([mine]) => mine === name);
    return remove && offer(isMine ? `Leave as ${name}` : `Let a bot play for ${name}`, remove);
  });
  const dialog = openDialog(
    host ? "Leave or end the game" : "Leave the game",
    h("p", { class: "muted" }, "A bot plays on for whoever leaves. None of this can be undone."),
    ...offers,
    host && offer("End the game for everyone", () => api.end(visit.id, host)),
  );
}
