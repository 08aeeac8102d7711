// A game's rules and warnings as this server sees them, which may have policies of its own.

import { fill, h, nameText } from "../dom.js";
import { notice } from "../faults.js";
import { ruleChips } from "../settings/labels.js";

/** @import { Game, Verdict } from "../types.js" */

/** These matter only to a designer. */
const HARMLESS = ["unreachable_jump", "not_checked"];

export class RulesView {
  chips = h("div", {});
  /** The rules that need a sentence. */
  sentences = h("ul", { class: "told-rules", "aria-label": "House rules" });
  notices = h("div", { class: "stack notices", "aria-live": "polite" });

  /**
   * @param {Game} game
   * @param {Verdict} verdict
   * @param {string[]} [more] Further chips.
   */
  show(game, { faults, warnings, played }, more = []) {
    const chips = ruleChips(game, played);
    chips.append(...more.map((phrase) => h("li", {}, phrase)));
    fill(this.chips, chips);
    fill(
      this.sentences,
      ...[...(played?.house_rules ?? []), ...(played?.custom ?? [])].map(
        ({ name, sentence }) =>
          sentence && h("li", {}, h("strong", {}, nameText(name)), " ", nameText(sentence)),
      ),
    );
    fill(
      this.notices,
      ...faults.map(({ message }) => notice("fault", message)),
      ...warnings.map(
        ({ code, message }) => !HARMLESS.includes(code) && notice("warning", message),
      ),
    );
  }
}
