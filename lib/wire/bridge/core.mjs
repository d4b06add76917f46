// What the bridge does at each moment, whatever the client. An adapter finds the
// texts and passes them here. Every decision is made by the commands in the config.

import { rmSync } from "node:fs";
import { Cache } from "./cache.mjs";
import { runAll, runNow } from "./filters.mjs";
import { textAt, textOf } from "./slots.mjs";

/** @typedef {import("./slots.mjs").Slot} Slot */
/** @typedef {import("./filters.mjs").Answer} Answer */

/**
 * What lib/wire/bridge.go writes for one launch.
 * @typedef {object} Config
 * @property {string} client
 * @property {string} id Random, so that no other plugin can take or remove it by name.
 * @property {string} gate The file whose removal tells nav-pilot that the bridge has loaded.
 * @property {string} broken What the model is told in place of a text that the bridge could not handle.
 * @property {Record<string, import("./filters.mjs").Command[]>} commands By event, in running order.
 * @property {import("./filters.mjs").Command} [screen] Says which of opencode's MCP servers must not start.
 */

/** @typedef {{session: string, cwd: string}} Place */
/** @typedef {Place & {tool: string, args: object}} Call */

/** In characters. A larger history takes several calls, to stay inside the filters' limits. */
const maxBatch = 8 << 20;

export class Bridge {
  #config;
  #caches = { "": new Cache(), user: new Cache(), data: new Cache() };

  /** @param {Config} config */
  constructor(config) {
    this.#config = config;
  }

  /** Gives the sign of life. An adapter calls it once all its hooks are in place. */
  loaded() {
    rmSync(this.#config.gate, { force: true });
  }

  /**
   * Asks which MCP servers must not start. Without an answer, that is all of them.
   * @param {Record<string, object>} servers
   * @returns {string[]}
   */
  blockedServers(servers) {
    const names = Object.keys(servers);
    if (!this.#config.screen || names.length === 0) return [];
    const answer = runNow(this.#config.screen, servers);
    return Array.isArray(answer) ? answer : names;
  }

  /**
   * Asks whether a call may run, and with which arguments.
   * @param {Call} call
   * @returns {Promise<Answer>}
   */
  async beforeCall(call) {
    const answer = await this.#run("preToolUse", call, {});
    // A refusal is a failure like any other, and a model can loop on it.
    if (answer.deny && !answer.endTurn) await this.afterCall(call, true, textAt(answer, "deny"));
    return answer;
  }

  /**
   * Masks a call's result or error in place, and puts the notes in front.
   * @param {Call} call With the model's own arguments.
   * @param {boolean} failed
   * @param {Slot[]} slots
   */
  async afterCall(call, failed, slots) {
    await this.#rewrite(failed ? "postToolUseFailure" : "postToolUse", call, slots);
  }

  /**
   * Masks, in place, the error of a call from an earlier launch. It may quote values that were put back into the call.
   * @param {Call} call With the model's own arguments.
   * @param {Slot[]} slots
   */
  async afterEarlierCall(call, slots) {
    await this.#rewrite("history", call, slots);
  }

  /**
   * Masks, in place, a result that goes to a program which the model wrote. The
   * structured copy is masked as one text, so that each value keeps its name beside it.
   * @param {Place} place
   * @param {Slot[]} slots
   * @param {unknown} structured
   * @returns {Promise<unknown>} The structured copy, or its text if masking left no JSON.
   */
  async afterNestedCall(place, slots, structured) {
    const isText = typeof structured === "string";
    const copy = { text: isText ? structured : JSON.stringify(structured) };
    const before = copy.text;
    const all = [...slots, ...textAt(copy, "text")];
    await this.#rewrite(
      "history",
      place,
      all.map((slot) => ({ ...slot, role: "data" })),
    );
    if (copy.text === before) return structured;
    try {
      return isText ? copy.text : JSON.parse(copy.text);
    } catch {
      return copy.text;
    }
  }

  /**
   * Masks a new prompt in place, and tells the commands that the user has spoken.
   * @param {Place} place
   * @param {Slot[]} slots
   */
  async prompt(place, slots) {
    await this.#rewrite("userPromptSubmitted", place, slots);
  }

  /**
   * Masks, in place, what a request is about to carry. Only new texts cost a call.
   * @param {Place} place
   * @param {Slot[]} slots
   */
  async request(place, slots) {
    /** @type {Slot[]} */
    let batch = [];
    let size = 0;
    for (const slot of slots) {
      const text = textOf(slot);
      const masked = text && this.#caches[slot.role].get(text);
      if (masked !== undefined) {
        if (masked !== text) slot.holder[slot.key] = masked;
        continue;
      }
      if (size + text.length > maxBatch) {
        await this.#rewrite("history", place, batch);
        [batch, size] = [[], 0];
      }
      batch.push(slot);
      size += text.length;
    }
    await this.#rewrite("history", place, batch);
  }

  /**
   * @param {string} event
   * @param {Place | Call} about
   * @param {Slot[]} slots
   */
  async #rewrite(event, about, slots) {
    if (slots.length === 0) return;
    const before = slots.map(textOf);
    const { texts = before, deny } = await this.#run(event, about, {
      texts: before,
      roles: slots.map((slot) => slot.role),
    });
    for (const [i, { holder, key, role }] of slots.entries()) {
      const after = deny ?? texts[i];
      if (after !== before[i]) holder[key] = after;
      if (deny) continue; // A filter that is mended gets another try.
      this.#caches[role].set(after, after);
      // The notes on a call's result are about that call alone.
      if (after !== before[i] && !("tool" in about)) this.#caches[role].set(before[i], after);
    }
  }

  /**
   * Never throws.
   * @param {string} event
   * @param {Place | Call} about
   * @param {{texts?: string[], roles?: string[]}} content
   * @returns {Promise<Answer>}
   */
  async #run(event, about, content) {
    const { client, commands, broken } = this.#config;
    const payload = { client, event, timestamp: Date.now(), ...about, ...content };
    return runAll(commands[event] ?? [], payload).catch(() => ({ deny: broken }));
  }
}

/**
 * Makes target hold just what source does, for clients that see only changes in place.
 * @param {Record<string, any>} target
 * @param {object} source
 */
export function overwrite(target, source) {
  for (const key of Object.keys(target)) delete target[key];
  Object.assign(target, source);
}
