// Keeps opencode's start from waiting on npm. Bun runs this before opencode's own code.
//
// Every install of opencode's, whichever config asked for it, is a call to `reify` on
// npm's Arborist. While opencode starts, nav-pilot is asked what becomes of each.

import { execFile } from "node:child_process";
import { EventEmitter } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/**
 * See Deferred in lib/wire/deferred.go.
 * @typedef {{ask: string[], lacking?: string[], add: string, v2?: boolean, pure?: boolean}} Deferred
 */

/**
 * See Deferral in lib/opencode/deferral.go.
 * @typedef {{skip?: boolean, optional?: string[], failure?: string}} Deferral
 */

/** Bun's globals. */
const host = /** @type {any} */ (globalThis);

/** No bridge loads in the terminal interface to say when it has started. It gets so many milliseconds. */
const interfaceStart = 60_000;

let startEnds = Number.POSITIVE_INFINITY;

/**
 * From then on an install is one that the user or a request needs, and is waited for.
 * @param {number} [after] In milliseconds.
 */
export function endStart(after = 0) {
  startEnds = Math.min(startEnds, performance.now() + after);
}

/** @param {Deferred} deferred */
export async function deferInstalls({ ask, lacking = [], add: folderPackage, v2, pure }) {
  delete process.env.BUN_INSPECT_PRELOAD;
  if (pure || v2) endStart(pure ? 0 : interfaceStart);
  if (!v2) followIntoWorker();

  /** @type {Set<string>} opencode asks again whenever it reloads its config. */
  const askedAtStart = new Set();
  onEachArborist((arborist) => {
    const { reify } = arborist;
    arborist.reify = async (/** @type {{add?: string[]}} */ options = {}) => {
      const add = options.add?.[0] ?? "";
      if (performance.now() < startEnds || add.startsWith("@opencode-ai/plugin@")) askedAtStart.add(add);
      const { skip, failure } = askedAtStart.has(add) ? await defer(ask, arborist.path, add) : {};
      if (failure) throw new Error(failure);
      return skip
        ? arborist.loadActual()
        : withOwnCache(arborist, (cache) => reify.call(arborist, { ...options, cache }));
    };
  });
  await Promise.all(lacking.map((dir) => defer(ask, dir, folderPackage)));
}

/** Version 1's terminal interface has its server in a worker, which is given no preload by itself. */
function followIntoWorker() {
  host.Worker = new Proxy(host.Worker, {
    construct(Worker, [url, options]) {
      if (!options?.env) return new Worker(url, options);
      endStart(interfaceStart);
      return new Worker(url, { ...options, preload: fileURLToPath(import.meta.url) });
    },
  });
}

/**
 * opencode exports no Arborist, but each is an EventEmitter, and its constructor sets this property.
 * @param {(arborist: any) => void} visit
 */
function onEachArborist(visit) {
  const key = "replaceRegistryHost";
  Object.defineProperty(EventEmitter.prototype, key, {
    configurable: true,
    set(value) {
      Object.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
      if (this.reify) visit(this);
    },
  });
}

/**
 * Without an answer, opencode does as it would by itself.
 * @param {string[]} command
 * @param {string} dir
 * @param {string} add
 * @returns {Promise<Deferral>}
 */
async function defer([program, ...args], dir, add) {
  /** @type {Deferral} */
  const deferral = await new Promise((resolve) => {
    execFile(program, [...args, process.execPath, dir, add], (_, answer) => resolve(answer));
  })
    .then(JSON.parse)
    .catch(() => ({}));
  for (const path of deferral.optional ?? []) await import(pathToFileURL(path).href).catch(() => makeEmpty(path));
  return deferral;
}

/**
 * npm's usual cache is closed to the sandbox.
 * @param {any} arborist
 * @param {(cache: string) => Promise<unknown>} install
 */
async function withOwnCache(arborist, install) {
  const cache = await mkdtemp(join(tmpdir(), "nav-pilot-npm-"));
  arborist.cache = arborist.options.cache = cache;
  return install(cache).finally(() => rm(cache, { recursive: true, force: true }));
}

/** From now on the file is imported as a module with no exports. @param {string} path */
function makeEmpty(path) {
  host.Bun.plugin({
    name: path,
    setup: (/** @type {any} */ loader) => loader.module(path, () => ({ exports: {}, loader: "object" })),
  });
}
