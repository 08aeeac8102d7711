// The first screen: choose a board and its rules, and open a lobby.

import { explain } from "../announce.js";
import * as api from "../api.js";
import { button, field, oneTap, panel, requireValid, select } from "../controls.js";
import { savedDesign } from "../design/history.js";
import { assign, fill, h, nameText } from "../dom.js";
import { notice } from "../faults.js";
import { RulesView } from "../game/rules.js";
import { hold } from "../game/seats.js";
import { latestOnly } from "../latest.js";
import { ruleFields } from "../settings/form.js";
import { boardSummary, gameTitle, ruleChips } from "../settings/labels.js";
import { boardCard } from "./card.js";
import { finishedGames, unfinishedGames } from "./games.js";
import { changed, withEdit } from "./rule-changes.js";

/** @import { Game } from "../types.js" */
/** @import { RuleChanges } from "./rule-changes.js" */

/** A timed game ends once the timer has made every person's roll for this many rounds. */
const IDLE_ROUNDS = 5;

/**
 * @param {boolean} fromDesigner Whether to begin with the user's own design chosen.
 * @param {AbortSignal} signal
 */
export async function homeScreen(fromDesigner, signal) {
  const offers = (await api.presets()).presets.map(({ game, description }) => ({
    game,
    description,
  }));
  const design = savedDesign();
  if (design)
    offers.splice(fromDesigner ? 0 : offers.length, 0, {
      game: design,
      description: `Your design: ${boardSummary(design)}`,
    });
  let board = offers[0].game;
  let game = board;
  /** @type {RuleChanges | undefined} */
  let changes;
  const kept = h(
    "p",
    { class: "notice news", role: "status", hidden: true },
    h("span", {}, "Your changes to the rules are kept."),
    button("Use this board’s own", oneTap(dropChanges), { class: "wordy" }),
  );

  const [title, view] = [h("h2", {}), new RulesView()];
  const rules = ruleFields((change) => {
    const edited = structuredClone(game);
    change(edited);
    changes = withEdit(changes, game, edited);
    show();
  });
  const timer = select([
    ["", "No timer"],
    ["15", "15 seconds"],
    ["30", "30 seconds"],
    ["60", "1 minute"],
    ["300", "5 minutes"],
  ]);
  /** @param {unknown} error */
  const fail = (error) => void fill(view.notices, notice("fault", explain(error)));
  const judge = latestOnly(async () => {
    const judged = game;
    const verdict = await api.verdict(game, signal);
    if (judged !== game) return;
    view.show(game, verdict);
  }, fail);

  /** @param {Game} chosen */
  function choose(chosen) {
    board = chosen;
    show();
    kept.hidden = JSON.stringify(game) === JSON.stringify(board);
  }

  function dropChanges() {
    changes = undefined;
    choose(board);
  }

  function show() {
    game = changed(board, changes);
    fill(title, nameText(gameTitle(game)));
    fill(view.chips, ruleChips(game));
    rules.show(game);
    judge();
  }

  async function create() {
    requireValid(rules.element);
    const { id, host_token } = await api.createGame(
      game,
      timer.value ? { turn_seconds: Number(timer.value), idle_rounds: IDLE_ROUNDS } : {},
    );
    hold(id, { title: gameTitle(game), host: host_token });
    location.hash = `#/game/${id}`;
  }

  const cards = offers.map((offer, index) =>
    boardCard(offer, index === 0, () => choose(offer.game), signal),
  );
  show();
  document.title = "Ladders";
  return h(
    "div",
    { class: "home" },
    h(
      "div",
      { class: "hero" },
      h("h1", {}, "Snakes and Ladders, together"),
      h("p", {}, "Pick a board, share a link, and roll."),
    ),
    unfinishedGames(signal),
    h("div", { class: "boards", role: "radiogroup", "aria-label": "Board" }, ...cards),
    h(
      "section",
      { class: "card stack" },
      title,
      view.chips,
      kept,
      assign(panel("Dice and rules", rules.element), { class: "panel inset" }),
      h(
        "div",
        { class: "inline-form" },
        field("Time for each roll", timer),
        button("Create game", create, { class: "primary" }),
      ),
      // Last, so that a verdict never moves the button.
      view.notices,
      view.sentences,
    ),
    finishedGames(signal),
  );
}
