// Times one piece of work many times inside Node, and prints the median in nanoseconds.
//
//   node bridge.mjs result ENTRY    pi's tool_result, with stdin as the result
//   node bridge.mjs history ENTRY   pi's context events, with stdin as 500 messages seen before
//   node bridge.mjs spawn PROGRAM N   N starts of the program, each with stdin as its input

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [mode, path, count] = process.argv.slice(2);
const input = readFileSync(0);
const text = input.toString();
const context = { cwd: process.cwd(), sessionManager: { getSessionId: () => `bench-${process.pid}` } };

/** @type {Record<string, (event: object, context: object) => Promise<any>>} */
const handlers = {};
if (mode !== "spawn") {
  const { default: extension } = await import(pathToFileURL(path).href);
  extension({
    on: (/** @type {string} */ name, /** @type {any} */ handler) => Object.assign(handlers, { [name]: handler }),
  });
}

/** @param {unknown} got @param {string} want */
function expect(got, want) {
  if (got !== want) throw new Error("the bridge changed an ordinary text");
}

/** @type {Record<string, (round: number) => () => Promise<void>>} Each prepares a round, and returns the part to time. */
const modes = {
  result: (round) => async () => {
    const event = { toolName: "bash", input: { command: `cat ${round}` }, content: [{ type: "text", text }] };
    expect((await handlers.tool_result(event, context)).content[0].text, text);
  },
  history() {
    const size = Math.ceil(text.length / 500);
    const parts = Array.from({ length: 500 }, (_, i) => `${i} ${text.slice(i * size, (i + 1) * size)}`);
    // A client hands over new strings each time, which the cache must hash anew.
    const messages = structuredClone(parts.map((text) => ({ role: "toolResult", content: [{ type: "text", text }] })));
    return async () => {
      await handlers.context({ messages }, context);
      expect((await handlers.context_with_system({ messages }, context)).messages[499].content[0].text, parts[499]);
    };
  },
  spawn: () => async () => {
    for (let n = 0; n < Number(count); n++) {
      await new Promise((resolve, reject) => {
        const child = spawn(path, { stdio: ["pipe", "pipe", "ignore"] })
          .on("close", resolve)
          .on("error", reject);
        child.stdout.resume();
        child.stdin.end(input);
      });
    }
  },
};

const times = [];
for (let round = 0; round < 21; round++) {
  const work = modes[mode](round);
  const start = process.hrtime.bigint();
  await work();
  times.push(Number(process.hrtime.bigint() - start));
}
process.stdout.write(String(times.sort((a, b) => a - b)[10]));
