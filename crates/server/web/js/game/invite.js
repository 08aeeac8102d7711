// A game's links, as text and as a QR code. They hold its id and nothing else.

import { toast } from "../announce.js";
import * as api from "../api.js";
import { button, field } from "../controls.js";
import { h } from "../dom.js";
import { notice } from "../faults.js";

/** @param {string} address */
function isThisComputer(address) {
  return /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(new URL(address).hostname);
}

/** The page's address, as other devices can open it if there is such an address. */
export async function linkBase() {
  const here = location.origin + location.pathname;
  const network = isThisComputer(here) && (await api.about()).network_url;
  return network ? `${network}/` : here;
}

/** @param {HTMLInputElement} input */
async function copy(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain HTTP has no clipboard API.
    if (!document.execCommand("copy")) return toast("Copy the selected link.");
  }
  toast("Link copied.");
}

/**
 * @param {string} label
 * @param {string} value
 */
export function linkField(label, value) {
  const input = h("input", { type: "text", readonly: true, value });
  const copier = button(`Copy the ${label.toLowerCase()}`, () => copy(input), {
    icon: "copy",
    class: "icon-only",
  });
  return h("div", { class: "inline-form" }, field(label, input), copier);
}

/**
 * @param {string} label
 * @param {string} link
 * @param {...Node} more
 */
export function invitation(label, link, ...more) {
  const onlyHere =
    "This link works on this computer only. For phones, run: ladders serve --listen 0.0.0.0:8080";
  return h(
    "div",
    { class: "stack invite" },
    h("img", { src: api.qrCodePath(link), alt: `QR code of the ${label.toLowerCase()}` }),
    linkField(label, link),
    ...more,
    isThisComputer(link) && notice("warning", onlyHere),
  );
}
