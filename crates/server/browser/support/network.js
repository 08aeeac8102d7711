// Requests that are slow, or whose answers are lost.

/** @import { Page } from "playwright-core" */

/**
 * Holds back the next request to `url`, and gives its route once it has been made.
 * @param {Page} page
 * @param {string} url
 * @returns {Promise<{made: Promise<import("playwright-core").Route>}>}
 */
export async function holdBack(page, url) {
  /** @type {(route: import("playwright-core").Route) => void} */
  let onMade = () => {};
  const made = new Promise((resolve) => (onMade = resolve));
  await page.route(url, (route) => onMade(route), { times: 1 });
  return { made };
}

/**
 * Sends a request that was held back to the server, and keeps the answer from the page.
 * @param {import("playwright-core").Route} route
 */
export function forward(route) {
  return route.fetch({ url: route.request().url().replace("ladders.test", "127.0.0.1") });
}
