// Messages that come and go: spoken by a screen reader, or shown to everyone as a toast.

import { byId, fill, h } from "./dom.js";

const TOAST_MS = 6000;
const SPOKEN_KEPT = 5;

const toasts = byId("toast");
let toastTimer = 0;

/**
 * Has a screen reader say `text`, after whatever it is saying.
 * @param {string} text
 */
export function announce(text) {
  const region = byId("announcer");
  region.append(h("p", {}, text));
  if (region.childElementCount > SPOKEN_KEPT) region.firstElementChild?.remove();
}

/**
 * Shows `text` for a few seconds.
 * @param {string} text
 */
export function toast(text) {
  // Nothing outside an open dialog is seen or heard.
  const parent = document.querySelector("dialog[open]") ?? document.body;
  if (toasts.parentNode !== parent) parent.append(toasts);
  fill(toasts, h("p", {}, text));
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => fill(toasts), TOAST_MS);
}

/**
 * Shows why something failed, unless the page itself called it off.
 * @param {unknown} error
 */
export function report(error) {
  if (!wasAborted(error)) toast(explain(error));
}

/** @param {unknown} error */
export function wasAborted(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/**
 * An error's message, for display.
 * @param {unknown} error
 */
export function explain(error) {
  return capitalised(error instanceof Error ? error.message : String(error));
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
