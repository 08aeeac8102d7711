// A real `ladders serve`, on loopback, with a store of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const BINARY =
  process.env.LADDERS_BINARY ?? assert.fail("set LADDERS_BINARY to the ladders command");

export class Server {
  folder = mkdtempSync(join(tmpdir(), "ladders-browser-"));
  port = 0;
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;

  /** Starts it, on the same port and store as before if it has run. */
  async start() {
    const flags = ["--listen", `127.0.0.1:${this.port}`, "--store", join(this.folder, "games.db")];
    const child = spawn(BINARY, ["serve", ...flags], { stdio: ["ignore", "pipe", "pipe"] });
    this.#process = child;
    let log = "";
    child.stderr.on("data", (chunk) => (log += chunk));
    for await (const line of createInterface({ input: child.stdout })) {
      const address = line.match(/^listening on (\S+)/)?.[1];
      if (!address) continue;
      this.port = Number(new URL(address).port);
      return;
    }
    assert.fail(`the server did not start: ${log}`);
  }

  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  /**
   * A request that must succeed.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @param {string} [token]
   * @returns {Promise<any>}
   */
  async call(method, path, body, token) {
    const headers = { connection: "close", ...(token && { authorization: `Bearer ${token}` }) };
    const response = await fetch(`http://127.0.0.1:${this.port}${path}`, {
      method,
      body: JSON.stringify(body),
      headers,
    });
    const text = await response.text();
    assert.ok(response.ok, text);
    return text && JSON.parse(text);
  }
}
