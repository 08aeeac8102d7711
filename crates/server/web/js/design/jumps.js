// The jumps as a list of numbers: the same edits as on the board, for those who would rather type.

import { announce, capitalised } from "../announce.js";
import { button, field, form, numberInput, oneTap } from "../controls.js";
import { assign, h } from "../dom.js";
import { icon } from "../icons.js";
import { jumpKind } from "../settings/labels.js";
import { jumpName } from "./edits.js";

/** @import { Edit, Fields } from "../settings/form.js" */
/** @import { Jump } from "../types.js" */

const MOST_LISTED = 300;

/**
 * The row for the jump at `index`. Rows are reused, so an edit never takes the focus away.
 * @param {number} index
 * @param {(edit: Edit) => void} onEdit
 * @param {() => void} onRemove
 */
function jumpRow(index, onEdit, onRemove) {
  const ends = [0, 1].map((end) => {
    const input = numberInput({});
    input.addEventListener("change", () => {
      if (input.reportValidity()) onEdit((game) => (game.jumps[index][end] = input.valueAsNumber));
    });
    return input;
  });
  const remove = button("Remove", oneTap(onRemove), { icon: "close", class: "icon-only quiet" });
  const kind = h("span", {});
  const element = h(
    "li",
    {},
    kind,
    ends[0],
    h("span", { "aria-hidden": "true" }, "→"),
    ends[1],
    remove,
  );
  /** @param {Jump} jump */
  function show(jump) {
    kind.replaceChildren(icon(jumpKind(jump)), capitalised(jumpKind(jump)));
    ends.forEach((input, end) => {
      input.value = String(jump[end]);
      assign(input, { "aria-label": `${end === 0 ? "Start" : "End"} of the ${jumpName(jump)}` });
    });
    assign(remove, { "aria-label": `Remove the ${jumpName(jump)}` });
  }
  return { element, show };
}

/**
 * @param {(edit: Edit) => void} onEdit
 * @returns {Fields}
 */
export function jumpFields(onEdit) {
  const [from, to] = [numberInput({}), numberInput({})];
  const submit = h("button", { class: "button" }, icon("plus"), "Add");
  const adder = form({ class: "inline-form" }, add, field("From", from), field("To", to), submit);
  const list = h("ul", { class: "jumps" });
  const overflow = h(
    "p",
    { class: "muted" },
    `The first ${MOST_LISTED} are listed. Edit the rest on the board.`,
  );
  const clear = button(
    "Remove all",
    oneTap(() => onEdit((game) => (game.jumps = []))),
    { icon: "erase" },
  );
  /** @type {ReturnType<typeof jumpRow>[]} */
  const rows = [];

  function add() {
    /** @type {Jump} */
    const jump = [from.valueAsNumber, to.valueAsNumber];
    onEdit((game) => game.jumps.push(jump));
    announce(`Added a ${jumpName(jump)}.`);
    adder.reset();
    from.focus();
  }

  /** @param {number} index */
  function remove(index) {
    if (index === rows.length - 1)
      (list.children[index - 1]?.querySelector("button") ?? from).focus();
    onEdit((game) => announce(`Removed the ${jumpName(game.jumps.splice(index, 1)[0])}.`));
  }

  return {
    element: h("div", { class: "stack" }, adder, list, overflow, clear),
    show({ jumps }) {
      const listed = jumps.slice(0, MOST_LISTED);
      for (const row of rows.splice(listed.length)) row.element.remove();
      listed.forEach((jump, index) => {
        if (index === rows.length) {
          rows.push(jumpRow(index, onEdit, () => remove(index)));
          list.append(rows[index].element);
        }
        rows[index].show(jump);
      });
      overflow.hidden = jumps.length <= MOST_LISTED;
    },
  };
}
