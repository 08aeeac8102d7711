// The first screen: choose a board and house rules, and open a lobby.

import { explain } from "../announce.js";
import * as api from "../api.js";
import { button, field, panel, requireValid, select } from "../controls.js";
import { savedDesign } from "../design/history.js";
import { assign, fill, h, nameText } from "../dom.js";
import { notice } from "../faults.js";
import { hold, holdings } from "../game/seats.js";
import { icon } from "../icons.js";
import { latestOnly } from "../latest.js";
import { ruleFields } from "../settings/form.js";
import { boardSummary, gameTitle, ruleChips } from "../settings/labels.js";
import { boardCard } from "./card.js";

/** @import { Game } from "../types.js" */

const GAMES_OFFERED = 3;

/** Links back to the games that this browser has left unfinished. */
function unfinishedGames() {
  const games = holdings()
    .filter(({ ended }) => !ended)
    .slice(0, GAMES_OFFERED);
  const links = games.map(({ id, title, players }) => {
    const names = players.map(([name]) => name).join(", ");
    return h(
      "a",
      { class: "button", href: `#/game/${id}` },
      icon("play"),
      nameText(names ? `${title} as ${names}` : title),
    );
  });
  return (
    links.length > 0 &&
    h(
      "nav",
      { class: "row resume", "aria-label": "Unfinished games" },
      h("span", { class: "muted" }, "Go back to"),
      ...links,
    )
  );
}

/**
 * @param {boolean} fromDesigner Whether to begin with the user's own design chosen.
 * @param {AbortSignal} signal
 */
export async function homeScreen(fromDesigner, signal) {
  const offers = (await api.presets()).map(({ game, description }) => ({ game, description }));
  const design = savedDesign();
  if (design)
    offers.splice(fromDesigner ? 0 : offers.length, 0, {
      game: design,
      description: `Your design: ${boardSummary(design)}`,
    });
  let game = offers[0].game;

  const [title, chips] = [h("h2", {}), h("div", {})];
  const notices = h("div", { class: "stack notices", "aria-live": "polite" });
  const rules = ruleFields((change) => {
    const changed = structuredClone(game);
    change(changed);
    choose(changed);
  });
  const timer = select([
    ["", "No timer"],
    ["15", "15 seconds"],
    ["30", "30 seconds"],
    ["60", "1 minute"],
    ["300", "5 minutes"],
  ]);
  /** @param {unknown} error */
  const fail = (error) => void fill(notices, notice("fault", explain(error)));
  const judge = latestOnly(async () => {
    const { faults, warnings } = await api.verdict(game, signal);
    const dangers = warnings.filter(({ code }) => code !== "unreachable_jump");
    fill(
      notices,
      ...faults.map(({ message }) => notice("fault", message)),
      ...dangers.map(({ message }) => notice("warning", message)),
    );
  }, fail);

  /** @param {Game} chosen */
  function choose(chosen) {
    game = chosen;
    fill(title, nameText(gameTitle(game)));
    fill(chips, ruleChips(game));
    rules.show(game);
    judge();
  }

  async function create() {
    requireValid(rules.element);
    const { id, host_token } = await api.createGame(
      game,
      timer.value ? Number(timer.value) : undefined,
    );
    hold(id, { title: gameTitle(game), host: host_token });
    location.hash = `#/game/${id}`;
  }

  const cards = offers.map((offer, index) =>
    boardCard(offer, index === 0, () => choose(offer.game), signal),
  );
  choose(game);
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
    unfinishedGames(),
    h("div", { class: "boards", role: "radiogroup", "aria-label": "Board" }, ...cards),
    h(
      "section",
      { class: "card stack" },
      title,
      chips,
      assign(panel("House rules", rules.element), { class: "panel inset" }),
      h(
        "div",
        { class: "inline-form" },
        field("Time for each roll", timer),
        button("Create game", create, { class: "primary" }),
      ),
      // Last, so that a verdict never moves the button.
      notices,
    ),
  );
}
