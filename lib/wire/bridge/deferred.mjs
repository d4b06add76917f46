// Finishes a start of opencode that did not wait on npm.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";

/**
 * See Deferred in lib/wire/deferred.go.
 * @typedef {object} Deferred
 * @property {Record<string, string>} [env]
 * @property {string[][]} [jobs]
 * @property {string[]} [first]
 * @property {string[]} [optional]
 */

/** @type {Promise<void> | undefined} */
let finished;

/** It does its work once, though a server loads the plugin for each project. @param {Deferred} [deferred] */
export function finishStart(deferred = {}) {
  finished ??= finish(deferred);
  return finished;
}

/**
 * With --pure this file runs before opencode 1's own code. Nothing would then tell when to let npm
 * on the network again, so the config folders seem read-only instead, and its installer passes them by.
 * @param {Deferred} deferred
 * @param {string[]} folders
 */
export function startWithoutBridge(deferred, folders) {
  const fs = createRequire(import.meta.url)("node:fs");
  const { access } = fs;
  fs.access = (/** @type {string} */ path, /** @type {any[]} */ ...rest) =>
    folders.includes(path) && rest[0] & fs.constants.W_OK
      ? rest[1](Object.assign(new Error("closed to opencode's installer"), { code: "EACCES" }))
      : access(path, ...rest);

  // The terminal interface has its server in a worker, which is given no preload by itself.
  const host = /** @type {any} */ (globalThis);
  host.Worker = new Proxy(host.Worker, {
    construct: (Worker, [url, options]) =>
      new Worker(url, options?.env ? { ...options, preload: fileURLToPath(import.meta.url) } : options),
  });
  return finishStart(host.Bun.isMainThread ? deferred : { optional: deferred.optional });
}

/** @param {Deferred} deferred */
async function finish({ env = {}, jobs = [], first, optional = [] }) {
  for (const [name, value] of Object.entries(env)) {
    if (value) process.env[name] = value;
    else delete process.env[name];
  }
  for (const path of optional) await import(pathToFileURL(path).href).catch(() => makeEmpty(path));
  for (const job of jobs) start(job).unref();
  if (first) await new Promise((resolve) => start(first).on("exit", resolve).on("error", resolve));
}

/** If the job fails, the next launch tries again, and says so. @param {string[]} job */
function start([program, ...args]) {
  return spawn(program, [...args, process.execPath], { detached: true, stdio: "ignore" }).on("error", () => {});
}

/** From now on the file is imported as a module with no exports. @param {string} path */
function makeEmpty(path) {
  /** @type {any} */ (globalThis).Bun.plugin({
    name: path,
    setup: (/** @type {any} */ loader) => loader.module(path, () => ({ exports: {}, loader: "object" })),
  });
}
