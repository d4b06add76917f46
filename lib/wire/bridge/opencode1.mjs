// The plugin for opencode 1. A hook that throws keeps its text from the model.

import { Bridge, overwrite } from "./core.mjs";
import { endStart } from "./deferred.mjs";
import { contentAt, stringsIn, textAt, textOf } from "./slots.mjs";

/** @typedef {import("./slots.mjs").Slot} Slot */
/** @typedef {{info: Record<string, any>, parts: Record<string, any>[]}} Message */
/** @typedef {{tool: string, sessionID: string, callID: string, args?: any}} ToolInput */

/**
 * opencode stores the arguments that a tool ran with, restored values and all.
 * The model's own are stored among them under this key, so a resumed session has them too.
 */
const ownArgs = "navPilotOwnArgs";

/** The title that opencode replaces by asking the model. */
const untitled = /^New session - \d{4}-/;

/** @param {import("./core.mjs").Config} config */
export function plugin(config) {
  return {
    id: config.id,
    /** @param {{client: any, directory: string}} host */
    async server({ client, directory: cwd }) {
      endStart(); // It has looked for every plugin by now.
      const bridge = new Bridge(config);
      const at = (/** @type {string} */ session) => ({ session, cwd });
      /** @type {Set<string>} Calls that have begun and given no result. Those that fail never do. */
      const running = new Set();
      /** @type {Map<string, Promise<string[]>>} What the model is told of each failed call, by its part's id. */
      const failures = new Map();
      /** @type {Map<string, string | undefined>} The reason, for each session whose turn ends at the next request. */
      const ending = new Map();

      /**
       * A failure is first seen in the history, where changes are not stored.
       * @param {Record<string, any>} part
       * @param {boolean} restored Whether the call ran with values put back.
       * @returns {Promise<boolean>} Whether the part is dealt with.
       */
      async function noteFailure(part, restored) {
        const slots = failureTexts(part.state);
        const call = { ...at(part.sessionID), tool: part.tool, args: part.state.input };
        const remember = (/** @type {Promise<void>} */ work) =>
          failures.set(
            part.id,
            work.then(() => slots.map(textOf)),
          );
        if (running.delete(part.sessionID + part.callID)) remember(bridge.afterCall(call, true, slots));
        else if (restored && !failures.has(part.id)) remember(bridge.afterEarlierCall(call, slots));
        const texts = await failures.get(part.id);
        if (texts?.length !== slots.length) return false;
        for (const [i, { holder, key }] of slots.entries()) holder[key] = texts[i];
        return true;
      }

      /**
       * The title request passes no hook, and carries all that came before the first
       * prompt, such as the user's own commands. Such a session gets its title here.
       * @param {string} id
       * @param {string} prompt
       */
      async function forestallTitle(id, prompt) {
        const request = { path: { id }, throwOnError: true };
        if (!untitled.test((await client.session.get(request)).data.title)) return;
        if ((await client.session.messages({ ...request, query: { limit: 1 } })).data.length === 0) return;
        const title = prompt.trim().split("\n").at(-1)?.slice(0, 80) || "Untitled";
        await client.session.update({ ...request, body: { title } });
      }

      /** Aborting from a tool hook would keep the reason from the model. @param {string} id */
      async function endTurnIfDue(id) {
        const message = ending.get(id);
        if (!ending.delete(id)) return;
        // The terminal interface shows only that the turn was interrupted.
        await client.tui.showToast({ body: { message, variant: "warning", duration: 15_000 } }).catch(() => {});
        await client.session.abort({ path: { id } });
      }

      const hooks = {
        /** @param {any} settings */
        config({ agent, mcp = {} }) {
          for (const name of bridge.blockedServers(mcp)) delete mcp[name];
          // nav-pilot holds the title request back until the bridge has loaded.
          if (!agent?.title?.options?.navPilotHeld) return;
          delete agent.title.options.navPilotHeld;
          delete agent.title.disable;
        },

        /** @param {ToolInput} input @param {{args: any}} output */
        async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
          const answer = await bridge.beforeCall({ ...at(sessionID), tool, args });
          if (answer.endTurn) ending.set(sessionID, answer.deny);
          if (answer.deny) throw new Error(answer.deny);
          if (answer.args) overwrite(args, { ...answer.args, [ownArgs]: { ...args } });
          running.add(sessionID + callID);
        },

        /** @param {ToolInput} input @param {any} result */
        async "tool.execute.after"({ tool, sessionID, callID, args }, result) {
          if (!result) return;
          running.delete(sessionID + callID);
          const call = { ...at(sessionID), tool, args: args?.[ownArgs] ?? args };
          await bridge.afterCall(call, false, [...textAt(result, "output"), ...contentAt(result, "content")]);
        },

        /** @param {{sessionID: string}} input @param {{parts: Record<string, any>[]}} output */
        async "chat.message"({ sessionID }, { parts }) {
          ending.delete(sessionID);
          const slots = parts.flatMap(promptTexts);
          await bridge.prompt(at(sessionID), slots);
          const typed = slots.find((slot) => slot.role === "user");
          await forestallTitle(sessionID, typed ? textOf(typed) : "");
        },

        /** @param {unknown} _ @param {{messages: Message[]}} output */
        async "experimental.chat.messages.transform"(_, { messages }) {
          const session = messages.at(-1)?.info.sessionID;
          /** @type {Slot[]} */
          const slots = [];
          for (const message of messages) {
            for (const part of message.parts) {
              const own = part.state?.input?.[ownArgs];
              if (own) part.state.input = own;
              if (part.state?.status === "error" && (await noteFailure(part, Boolean(own)))) continue;
              slots.push(...textsOf(part, message));
            }
          }
          await bridge.request(at(session), slots);
          await endTurnIfDue(session);
        },

        /** @param {{sessionID?: string}} input @param {{system: string[]}} output */
        async "experimental.chat.system.transform"({ sessionID }, { system }) {
          await bridge.request(at(sessionID ?? ""), stringsIn(system));
        },
      };
      bridge.loaded();
      return hooks;
    },
  };
}

/** An interrupted call is sent as the output that it had streamed. @param {any} state */
function failureTexts(state) {
  return [...(state.metadata?.interrupted ? textAt(state.metadata, "output") : []), ...textAt(state, "error")];
}

/** A slash command for a subagent has its text as a prompt. @param {Record<string, any>} part */
function promptTexts(part) {
  return [...textAt(part, "text", part.synthetic ? "" : "user"), ...textAt(part, "prompt")];
}

/**
 * Returns a part's texts, but for those that the model wrote.
 * @param {Record<string, any>} part
 * @param {Message} message
 * @returns {Slot[]}
 */
function textsOf(part, { info, parts }) {
  if (info.role === "user") return promptTexts(part);
  if (part.type !== "tool") return info.summary && part.type === "text" ? textAt(part, "text") : [];
  // A call outside any step of the model's is the user's own command.
  const typed = parts.some(({ type }) => type === "step-start") ? [] : stringsIn(part.state.input, "data");
  return [...typed, ...textAt(part.state, "output"), ...failureTexts(part.state)];
}
