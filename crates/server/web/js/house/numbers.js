// Lists of numbers that may hold ranges, as a game file has them: [5, 9, "94-99"].

/** @typedef {(number | string)[]} Numbers */

export const NUMBERS_PATTERN = "[ ,]*\\d+( *[\\-–] *\\d+)?([ ,]+\\d+( *[\\-–] *\\d+)?)*[ ,]*";

/**
 * @param {string} text
 * @returns {Numbers}
 */
export function parseNumbers(text) {
  return [...text.matchAll(/(\d+)(?: *[-–] *(\d+))?/g)].map(([, first, last]) =>
    last ? `${first}-${last}` : Number(first),
  );
}

/** @param {number | string} item */
function bounds(item) {
  const [first, last = first] = String(item).split("-").map(Number);
  return [first, last];
}

/**
 * @param {Numbers} numbers
 * @param {number} number
 */
export function holds(numbers, number) {
  return numbers.map(bounds).some(([first, last]) => first <= number && number <= last);
}

/**
 * The list with `number` added, or taken out if it is there, which may split a range.
 * @param {Numbers} numbers
 * @param {number} number
 * @returns {Numbers}
 */
export function toggled(numbers, number) {
  const spans = numbers.map(bounds).flatMap(([first, last]) => [
    [first, Math.min(last, number - 1)],
    [Math.max(first, number + 1), last],
  ]);
  if (!holds(numbers, number)) spans.push([number, number]);
  return spans
    .filter(([first, last]) => first <= last)
    .sort(([a], [b]) => a - b)
    .map(([first, last]) => (first === last ? first : `${first}-${last}`));
}
