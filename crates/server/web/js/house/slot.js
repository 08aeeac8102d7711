// A place in the value that a form edits, with the server's description of what goes there.

/** @import { Takes } from "../settings/keys.js" */
/** @import { PartForm } from "./part-form.js" */
/** @typedef {string | number} Step A key of a table, or an index in a list. */

/**
 * A copy of `whole` with `value` at `steps`. `undefined` removes, and takes an emptied table along.
 * @param {any} whole
 * @param {Step[]} steps
 * @param {unknown} value
 * @returns {any}
 */
function withValue(whole, [step, ...rest], value) {
  if (step === undefined) return value;
  const part = withValue(whole?.[step], rest, value);
  if (typeof step === "number")
    return value === undefined && rest.length === 0
      ? whole.toSpliced(step, 1)
      : whole.with(step, part ?? {});
  const entries = Object.entries({ ...whole, [step]: part }).filter(([, it]) => it !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export class Slot {
  #steps;

  /**
   * @param {PartForm} form
   * @param {Step[]} steps From the form's whole value to this place.
   * @param {Takes} takes
   * @param {string} label Names its field.
   */
  constructor(form, steps, takes, label) {
    this.form = form;
    this.#steps = steps;
    this.takes = takes;
    this.label = label;
  }

  /** Tells its field from all others in the form, so that the focus can go back to it. */
  get path() {
    return this.#steps.join("/");
  }

  get takesName() {
    return this.takes.kind === "named" ? this.takes.name : undefined;
  }

  /** @returns {any} */
  get value() {
    return this.#steps.reduce((whole, step) => whole?.[step], this.form.value);
  }

  /**
   * @param {Step} step
   * @param {Takes} takes
   * @param {string} label
   */
  child(step, takes, label) {
    return new Slot(this.form, [...this.#steps, step], takes, label);
  }

  /** @param {unknown} value */
  set(value) {
    this.form.commit(withValue(this.form.value, this.#steps, value));
  }

  /**
   * Sets a value that needs other fields than the last.
   * @param {unknown} value
   * @param {string} [focus] The path of the field to go to.
   */
  reshape(value, focus) {
    this.set(value);
    this.form.rebuild(focus);
  }

  pickCells() {
    this.form.onPickCells(this);
  }
}
