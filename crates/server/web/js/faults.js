// The server's faults and warnings, as notices.

import { capitalised } from "./announce.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { inPageWords } from "./settings/keys.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {"fault" | "warning"} kind
 * @param {string} message
 * @param {Child} [remedy] A button that puts it right.
 */
export function notice(kind, message, remedy) {
  return h(
    "p",
    { class: `notice ${kind}` },
    icon("warning"),
    h("span", {}, capitalised(inPageWords(message))),
    remedy,
  );
}
