// The card under the table: the rules, and what else can be done with the game.

import * as api from "../api.js";
import { button, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { download } from "../download.js";
import { invitation } from "./invite.js";
import { showLeavingDialog } from "./leaving.js";
import { soundSwitch } from "./sounds.js";

/** @import { Visit } from "./screen.js" */
/** @import { State } from "../types.js" */

/**
 * @param {Visit} visit
 * @param {() => State} current
 */
export function aboutCard(visit, current) {
  const { id, base, held, rules } = visit;
  const share = () =>
    openDialog("Invite a spectator", invitation("Link to watch", `${base}#/watch/${id}`));
  const record = async () => download("game.jsonl", await api.record(id));
  const leave = button(
    held().host ? "Leave or end" : "Leave",
    () => showLeavingDialog(visit, current()),
    { icon: "leave" },
  );
  const actions = h(
    "div",
    { class: "actions" },
    soundSwitch(),
    button("Share", share, { icon: "copy" }),
    button("Record", record, { icon: "download" }),
    leave,
  );
  return {
    element: h(
      "section",
      { class: "card stack" },
      h("h2", {}, "Rules"),
      rules.chips,
      rules.sentences,
      actions,
    ),
    show() {
      const { host, players } = held();
      leave.hidden = current().status !== "playing" || !(host || players.length > 0);
    },
  };
}
