// Finishes a start of opencode that did not wait on npm.

import { spawn } from "node:child_process";
import { pathToFileURL } from "node:url";

/**
 * See Deferred in lib/wire/bridge.go.
 * @typedef {object} Deferred
 * @property {Record<string, string>} [env]
 * @property {string[][]} [jobs]
 * @property {string[]} [optional]
 */

/** @type {Promise<void> | undefined} */
let finished;

/** It does its work once, though a server loads the plugin for each project. @param {Deferred} [deferred] */
export function finishStart(deferred = {}) {
  finished ??= finish(deferred);
  return finished;
}

/** @param {Deferred} deferred */
async function finish({ env = {}, jobs = [], optional = [] }) {
  for (const [name, value] of Object.entries(env)) {
    if (value) process.env[name] = value;
    else delete process.env[name];
  }
  for (const path of optional) await import(pathToFileURL(path).href).catch(() => makeEmpty(path));
  for (const [program, ...args] of jobs) {
    const job = spawn(program, [...args, process.execPath], { detached: true, stdio: "ignore" });
    job.on("error", () => {}).unref(); // The next launch tries again, and says so.
  }
}

/** From now on the file is imported as a module with no exports. @param {string} path */
function makeEmpty(path) {
  /** @type {any} */ (globalThis).Bun.plugin({
    name: path,
    setup: (/** @type {any} */ loader) => loader.module(path, () => ({ exports: {}, loader: "object" })),
  });
}
