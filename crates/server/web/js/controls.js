// The buttons, fields and dialogs that every screen uses.

import { report } from "./announce.js";
import { assign, h } from "./dom.js";
import { icon } from "./icons.js";
import { pause } from "./motion.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {() => unknown} Action */

/** The second half of a double tap comes within this time. */
export const DOUBLE_TAP_MS = 600;

/**
 * Runs `action`, unless `control` is switched off or still busy with it, and reports a failure.
 * @param {HTMLElement} control
 * @param {Action} action
 */
async function runOnce(control, action) {
  if (control.matches("[aria-disabled=true], [data-busy]")) return;
  assign(control, { "data-busy": true });
  try {
    await action();
  } catch (error) {
    report(error);
  } finally {
    assign(control, { "data-busy": false });
  }
}

/**
 * @param {string} label
 * @param {Action} action
 * @param {{icon?: IconName, class?: string}} [looks] The class "icon-only" hides the label.
 */
export function button(label, action, looks = {}) {
  const title = looks.class?.includes("icon-only") && label;
  const element = h("button", { type: "button", class: `button ${looks.class ?? ""}`, title });
  if (looks.icon) element.append(icon(looks.icon));
  element.append(h("span", {}, label));
  element.addEventListener("click", () => runOnce(element, action));
  return element;
}

/**
 * Switches a button on or off. Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLElement} control
 * @param {boolean} enabled
 */
export function enable(control, enabled) {
  assign(control, { "aria-disabled": String(!enabled) });
}

/**
 * Keeps the second half of a double tap off the buttons that have just appeared under the finger.
 * @param {HTMLElement} element
 */
export async function settle(element) {
  const mark = String(++settlings);
  assign(element, { "data-settling": mark });
  await pause(DOUBLE_TAP_MS);
  if (element.dataset.settling === mark) assign(element, { "data-settling": false });
}

let settlings = 0;

/**
 * For an action that a double tap would repeat, or that moves another button under the finger.
 * @param {Action} action
 * @returns {Action}
 */
export function oneTap(action) {
  return () => {
    settle(document.body);
    return action();
  };
}

/**
 * Keeps the focus in a field until a press on a button ends. Leaving a field applies its value,
 * which can move the button from under the pointer, and so lose the click.
 * @param {MouseEvent} event A `mousedown`.
 */
export function leaveFieldOnRelease(event) {
  const pressed = event.target instanceof Element && event.target.closest(".button, summary");
  if (!(pressed instanceof HTMLElement && document.activeElement?.matches("input, textarea")))
    return;
  event.preventDefault();
  addEventListener("mouseup", () => pressed.focus({ preventScroll: true }), { once: true });
}

/**
 * Goes to the first field in `container` whose value cannot be used, and throws the reason.
 * @param {HTMLElement} container
 */
export function requireValid(container) {
  const input = container.querySelector(":is(input, textarea):invalid:not([hidden] *)");
  if (!(input instanceof HTMLInputElement || input instanceof HTMLTextAreaElement)) return;
  input.closest("details")?.setAttribute("open", "");
  input.focus();
  throw new Error(
    `${input.labels?.[0]?.textContent ?? input.ariaLabel}: ${input.validationMessage}`,
  );
}

/**
 * @param {Attributes} attributes
 * @param {Action} onSubmit
 * @param {...Child} children
 */
export function form(attributes, onSubmit, ...children) {
  const element = h("form", attributes, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    runOnce(element, onSubmit);
  });
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.id = `field-${++fieldsMade}`;
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}

let fieldsMade = 0;

/** @param {[value: string, label: string][]} choices */
export function select(choices) {
  return h("select", {}, ...choices.map(([value, label]) => h("option", { value }, label)));
}

/** @param {Attributes} attributes */
export function numberInput(attributes) {
  return h("input", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    required: true,
    ...attributes,
  });
}

/**
 * A card that opens and closes.
 * @param {string} title
 * @param {...Child} children
 */
export function panel(title, ...children) {
  return h("details", { class: "card panel" }, h("summary", {}, title), ...children);
}

/**
 * Opens a modal dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  const dialog = h("dialog", { class: "card stack", "aria-label": title });
  const close = button("Close", () => dialog.close(), { icon: "close", class: "icon-only quiet" });
  dialog.append(h("div", { class: "spread" }, h("h2", {}, title), close));
  dialog.append(h("div", { class: "stack" }, ...children));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  settle(dialog);
  return dialog;
}
