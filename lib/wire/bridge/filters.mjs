// Runs the commands that nav-pilot lists for an event, in the dialect of lib/hook/bridge.go.

import { spawn, spawnSync } from "node:child_process";

/**
 * @typedef {object} Command
 * @property {string[]} argv
 * @property {number} deadline In milliseconds.
 * @property {string} [tools] A pattern for the whole name of the tool. Without one, every tool.
 * @property {string} [fallback] The denial that stands in if it fails. Without one, a failure changes nothing.
 */

/**
 * @typedef {object} Payload
 * @property {string} client
 * @property {string} event
 * @property {string} [tool]
 * @property {object} [args]
 * @property {string[]} [texts]
 * @property {string[]} [roles]
 */

/** @typedef {{texts?: string[], args?: object, deny?: string, endTurn?: boolean}} Answer */

/** More output than this is junk: a payload is at most 64 MiB. */
const maxAnswer = 256 << 20;

/**
 * Runs the commands in turn, each on what the one before it left, until one denies.
 * @param {Command[]} commands
 * @param {Payload} payload
 * @returns {Promise<Answer>} What they changed, together.
 */
export async function runAll(commands, payload) {
  const due = commands.filter(({ tools }) => !tools || new RegExp(`^(?:${tools})$`).test(payload.tool ?? ""));
  /** @type {Answer} */
  const changes = {};
  let input;
  let next = due[0] && start(due[0]);
  for (const [i, command] of due.entries()) {
    input ??= Buffer.from(JSON.stringify({ ...payload, ...changes }));
    const output = next.ask(input);
    // The next command starts up while this one works.
    next = due[i + 1] && start(due[i + 1]);
    const answer = parse(await output, payload) ?? (command.fallback ? { deny: command.fallback } : {});
    if (answer.deny) {
      next?.stop();
      return answer;
    }
    if (answer.texts || answer.args) {
      Object.assign(changes, answer);
      input = undefined;
    }
  }
  return changes;
}

/**
 * Runs one command for a hook that cannot wait on a promise.
 * @param {Command} command
 * @param {object} input
 * @returns {unknown} The JSON that it printed, or undefined.
 */
export function runNow({ argv: [program, ...args], deadline }, input) {
  try {
    const options = { input: JSON.stringify(input), timeout: deadline, killSignal: 9 };
    const { status, stdout } = spawnSync(program, args, options);
    return status === 0 ? JSON.parse(stdout.toString()) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Starts a command, which waits for its input. Asking it gives its output, or
 * nothing unless it exits with 0 in time.
 * @param {Command} command
 * @returns {{ask(input: Buffer): Promise<string>, stop(): void}}
 */
function start({ argv: [program, ...args], deadline }) {
  /** @type {import("node:child_process").ChildProcess | undefined} */
  let child;
  /** @type {(output: string) => void} */
  let settle;
  /** @type {Promise<string>} */
  const output = new Promise((resolve) => {
    settle = resolve;
  });
  const stop = () => {
    settle("");
    child?.kill("SIGKILL");
    child?.stdin?.destroy();
    child?.stdout?.destroy();
  };
  try {
    child = spawn(program, args, { stdio: ["pipe", "pipe", "ignore"] }).on("error", stop);
    /** @type {Buffer[]} */
    const chunks = [];
    let size = 0;
    child.stdout?.on("error", stop).on("data", (chunk) => {
      size += chunk.length;
      if (size > maxAnswer) stop();
      else chunks.push(chunk);
    });
    child.stdin?.on("error", () => {}); // The exit code tells how it went.
    child.on("close", (code) => settle(code === 0 ? Buffer.concat(chunks).toString() : ""));
  } catch {
    stop();
  }
  return {
    stop,
    ask(input) {
      const timer = setTimeout(stop, deadline);
      child?.stdin?.end(input);
      return output.finally(() => clearTimeout(timer));
    },
  };
}

/**
 * Reads an answer. Anything that is not exactly the dialect is junk, and gives undefined.
 * @param {string} output
 * @param {Payload} payload
 * @returns {Answer | undefined}
 */
function parse(output, payload) {
  let answer;
  try {
    answer = JSON.parse(output);
  } catch {
    return undefined;
  }
  if (!isRecord(answer)) return undefined;
  const { texts, args, deny, endTurn, ...unknown } = answer;
  const fits =
    Object.keys(unknown).length === 0 &&
    (texts === undefined ||
      (Array.isArray(texts) && texts.length === payload.texts?.length && texts.every((t) => typeof t === "string"))) &&
    (args === undefined || isRecord(args)) &&
    (deny === undefined || (typeof deny === "string" && deny !== "")) &&
    (endTurn === undefined || typeof endTurn === "boolean");
  return fits ? answer : undefined;
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
