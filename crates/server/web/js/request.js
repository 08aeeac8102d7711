// One request to the server. Addresses are relative, so the page also works under a proxy's prefix.

import { pause } from "./motion.js";

/** @import { Fault } from "./types.js" */

const PATIENCE_MS = 20_000;
const RETRY_PAUSES_MS = [400, 1200, 2500];

/** A refusal by the server, or, with status 0, no answer at all. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string, faults?: Fault[]}} problem
   */
  constructor(status, { code, detail, faults }) {
    // The detail of a faulty game names lines, which a game from a form does not have.
    super(faults?.[0]?.message ?? detail ?? `the server answered with status ${status}`);
    this.status = status;
    this.code = code;
    this.faults = faults;
  }

  /** Whether the same request may well succeed in a moment. */
  get isPassing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

/**
 * @typedef {object} Options
 * @property {object} [body] A file goes as it is, and anything else as JSON.
 * @property {string} [token]
 * @property {string} [key] Lets the server know a repeated request.
 * @property {AbortSignal} [signal]
 * @property {boolean} [asFile] Whether the answer is wanted as a `Blob`, and not as JSON.
 */

/**
 * Sends a request once.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>} The answer's JSON, whose type the caller states.
 */
export async function request(method, path, { body, token, key, signal, asFile } = {}) {
  signal?.throwIfAborted();
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (key) headers.set("Idempotency-Key", key);
  if (body)
    headers.set(
      "Content-Type",
      body instanceof Blob ? "application/octet-stream" : "application/json",
    );
  const payload = body instanceof Blob ? body : JSON.stringify(body);
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timer = setTimeout(abort, PATIENCE_MS);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(path, { method, headers, body: payload, signal: stop.signal });
    if (response.status === 204) return undefined;
    if (response.ok) return await (asFile ? response.blob() : response.json());
    throw new Problem(response.status, await response.json().catch(() => ({})));
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof Problem
      ? error
      : new Problem(0, { detail: "the server cannot be reached" });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * Sends a request that is safe to repeat, a few times if need be.
 * @type {typeof request}
 */
export async function persist(method, path, options) {
  for (const wait of RETRY_PAUSES_MS) {
    try {
      return await request(method, path, options);
    } catch (error) {
      if (!(error instanceof Problem && error.isPassing)) throw error;
      await pause(wait);
    }
  }
  return request(method, path, options);
}

/**
 * The key of each request whose answer has not come, so that pressing again repeats it too.
 * @type {Map<string, string>}
 */
const unanswered = new Map();

/**
 * Posts something that must be made only once, however often it has to be sent.
 * @param {string} path
 * @param {object} body
 */
export async function create(path, body) {
  const subject = JSON.stringify([path, body]);
  const random = () => crypto.getRandomValues(new BigUint64Array(3)).join("-");
  const key = unanswered.get(subject) ?? random();
  unanswered.set(subject, key);
  const answer = await persist("POST", path, { body, key });
  unanswered.delete(subject);
  return answer;
}
