// A game at its address: the lobby until it starts, and then the table.

import { announce, explain, toast, wasAborted } from "../announce.js";
import * as api from "../api.js";
import { BoardView } from "../board/view.js";
import { settle } from "../controls.js";
import { assign, fill, h } from "../dom.js";
import { notice } from "../faults.js";
import { counted, duration } from "../format.js";
import { latestOnly } from "../latest.js";
import { pause } from "../motion.js";
import { Problem, request } from "../request.js";
import { boardSummary, gameTitle } from "../settings/labels.js";
import { linkBase } from "./invite.js";
import { Lobby } from "./lobby.js";
import { ROLLS_LOGGED } from "./log.js";
import { comeToRematch } from "./rematch.js";
import { RulesView } from "./rules.js";
import { amend, holding, remember } from "./seats.js";
import { Stream } from "./stream.js";
import { Table } from "./table.js";

/** @import { Holding } from "./seats.js" */
/** @import { Game, State, Turn } from "../types.js" */

/**
 * What the parts of the screen share.
 * @typedef {object} Visit
 * @property {string} id
 * @property {Game} game
 * @property {RulesView} rules
 * @property {BoardView} board
 * @property {string} base Where other devices can open the page.
 * @property {boolean} watching Whether this is a spectator's link.
 * @property {() => Holding} held The tokens to use: none for a spectator.
 * @property {Stream} stream
 * @property {AbortSignal} signal
 */

/** A server that is busy with designs must not keep anyone from their game. */
const RULES_AWAITED_MS = 2000;

/** @param {State} state */
function timing({ turn_seconds, idle_rounds }) {
  return [
    turn_seconds && `${duration(turn_seconds)} a roll`,
    idle_rounds && `Ends if no person rolls for ${counted(idle_rounds, "round")}`,
  ].flatMap((phrase) => phrase || []);
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function fetchState(id, signal) {
  try {
    return await api.state(id, signal);
  } catch (error) {
    if (!(error instanceof Problem && error.status === 404)) throw error;
    amend(id, { dismissed: true });
    throw new Error("there is no game at this link. Check that you have all of it.", {
      cause: error,
    });
  }
}

/** Has the screen made anew, from what the server says now. */
function reopen() {
  dispatchEvent(new Event("hashchange"));
}

/**
 * @param {string} id
 * @param {boolean} watching
 * @param {AbortSignal} signal
 */
export async function gameScreen(id, watching, signal) {
  const [first, base] = await Promise.all([fetchState(id, signal), linkBase()]);
  const { game } = first;
  const board = new BoardView();
  assign(board.element, { role: "img", "aria-label": `The board: ${boardSummary(game)}` });
  const rules = new RulesView();
  await Promise.all([
    drawBoard(),
    watching || comeToRematch(first, signal),
    Promise.race([tellRules(), pause(RULES_AWAITED_MS)]),
  ]);
  signal.throwIfAborted();
  if (!watching) amend(id, { invited: false, dismissed: false });
  const leave = () => amend(id, { openedAt: Date.now() });
  signal.addEventListener("abort", leave);
  addEventListener("pagehide", leave, { signal });

  const [connection, stage] = [h("div", { class: "connection", role: "alert" }), h("div", {})];
  const after = Math.max(0, first.next_roll - 1 - ROLLS_LOGGED);
  const stream = new Stream(id, after, { onRoll, onState, onConnection, onReset: reopen }, signal);
  const held = () => (watching ? { id, title: "", players: [] } : holding(id));
  /** @type {Visit} */
  const visit = { id, game, rules, board, base, watching, held, stream, signal };
  /** @type {Lobby | Table} */
  let view = first.status === "lobby" ? new Lobby(visit, first) : new Table(visit, first);
  /** @type {Turn[]} Rolls that came ahead of the state which says that the game has started. */
  const early = [];

  /** A stream does not tell why it was refused, and an erased game never comes back. */
  const lookForGame = latestOnly(
    () => request("GET", api.gamePath(id), { signal }),
    (error) => {
      if (error instanceof Problem && error.code === "unknown_game") reopen();
    },
  );

  async function tellRules() {
    const verdict = await api.verdict(game, signal).catch(() => ({ faults: [], warnings: [] }));
    rules.show(game, verdict, timing(first));
  }

  async function drawBoard() {
    try {
      board.show(await api.picture(game, false, signal));
    } catch (error) {
      if (wasAborted(error) || (error instanceof Problem && error.isPassing)) throw error;
      board.showNothing(`${explain(error)}. You can still play.`);
    }
  }

  /** @param {Turn} turn */
  function onRoll(turn) {
    if (view instanceof Table) view.addRoll(turn);
    else early.push(turn);
  }

  /**
   * @param {State} state
   * @returns {unknown}
   */
  function onState(state) {
    remember(state);
    // A node that is a moment behind may still speak of the lobby.
    if (view instanceof Table) return state.status === "lobby" || view.addState(state);
    if (state.status === "lobby") return view.addState(state);
    // The answer to a join can come after the news of the start.
    if (view.joining) return view.joining.then(() => onState(state));
    view = new Table(visit, state);
    early.forEach(onRoll);
    fill(stage, view.element);
    settle(view.element);
    scrollTo(0, 0);
    view.focus();
    if (watching || held().host || held().players.length > 0) announce("The game has started.");
    else toast("The game has started, so you are watching.");
  }

  /** @param {boolean} connected */
  function onConnection(connected) {
    if (!connected) lookForGame();
    if (connected !== connection.hasChildNodes()) return;
    fill(connection, !connected && notice("warning", "Connection lost. Reconnecting…"));
    if (connected) announce("Connected again.");
  }

  document.title = `${gameTitle(game)} · Ladders`;
  return h("div", {}, connection, fill(stage, view.element));
}
