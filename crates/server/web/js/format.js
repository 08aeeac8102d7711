// Numbers as people read them.

const HUGE = 1e9;

/**
 * A chance from 0 to 1. Rounding never makes it look certain or impossible.
 * @param {number} chance
 * @param {number} [decimals]
 */
export function percent(chance, decimals = 0) {
  const step = 10 ** -decimals;
  const value = chance * 100;
  const noise = 1e-9;
  if (value > noise && value < step / 2) return `<${step.toFixed(decimals)}%`;
  if (value < 100 - noise && value >= 100 - step / 2) return `>${(100 - step).toFixed(decimals)}%`;
  return `${value.toFixed(decimals)}%`;
}

/**
 * A figure, or a dash for one that does not exist.
 * @param {number | null | undefined} value
 * @param {number} [decimals]
 */
export function figure(value, decimals = 0) {
  if (value === null || value === undefined) return "–";
  if (value >= HUGE) return value.toExponential(2);
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return value.toLocaleString("en", digits);
}

/**
 * "1 snake", "2 snakes".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * "1st", "2nd", "11th".
 * @param {number} place
 */
export function ordinal(place) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd" };
  return place + (endings[new Intl.PluralRules("en", { type: "ordinal" }).select(place)] ?? "th");
}

/**
 * "30 seconds", "2 minutes".
 * @param {number} seconds
 */
export function duration(seconds) {
  return seconds % 60 === 0 ? counted(seconds / 60, "minute") : counted(seconds, "second");
}

/**
 * "4:05 PM" for a time of today, and else "Mar 3, 4:05 PM".
 * @param {number} time
 */
export function moment(time) {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  /** @type {Intl.DateTimeFormatOptions} */
  const day = isToday ? {} : { month: "short", day: "numeric" };
  return date.toLocaleString("en", { ...day, hour: "numeric", minute: "2-digit" });
}
