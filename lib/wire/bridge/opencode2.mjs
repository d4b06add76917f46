// The plugin for opencode 2. A hook that throws keeps its text from the model.

import { Bridge } from "./core.mjs";
import { endStart } from "./deferred.mjs";
import { contentAt, stringsIn, textAt } from "./slots.mjs";

/** @typedef {import("./slots.mjs").Slot} Slot */
/** @typedef {{role: string, content: Record<string, any>[], metadata?: object}} Message */
/** @typedef {{tool: string, sessionID: string, id: string, input: any}} ToolEvent */

/** The tool that runs the model's program. The calls that the program makes share its id. */
const programTool = "execute";

/** @param {import("./core.mjs").Config} config */
export function plugin(config) {
  return {
    id: config.id,
    /** @param {any} host */
    async setup(host) {
      const bridge = new Bridge(config);
      const at = (/** @type {string} */ session) => ({ session, cwd: host.location.directory });
      /** @type {Map<string, object>} The model's own arguments, for calls that run with others. */
      const ownArgs = new Map();
      /** @type {Set<string>} */
      const programs = new Set();
      /** @type {Set<string>} Sessions whose turn ends at the next request. */
      const ending = new Set();

      if (config.screen) {
        await host.mcp.transform((/** @type {any} */ servers) => {
          for (const name of bridge.blockedServers(Object.fromEntries(servers.list()))) servers.remove(name);
        });
      }

      await host.tool.hook("execute.before", async (/** @type {ToolEvent} */ event) => {
        const { tool, sessionID, id, input } = event;
        const answer = await bridge.beforeCall({ ...at(sessionID), tool, args: input });
        if (answer.endTurn) ending.add(sessionID);
        if (answer.deny) throw new Error(answer.deny);
        if (tool === programTool) programs.add(sessionID + id);
        if (answer.args) {
          ownArgs.set(sessionID + id, input);
          event.input = answer.args;
        }
      });

      await host.tool.hook("execute.after", async (/** @type {ToolEvent & {result: any, error: any}} */ event) => {
        const { tool, sessionID, id, error } = event;
        const call = { ...at(sessionID), tool, args: ownArgs.get(sessionID + id) ?? event.input };
        ownArgs.delete(sessionID + id);
        if (tool === programTool) programs.delete(sessionID + id);
        const result = error ? undefined : copyOf(event.result);
        const slots = error ? textAt(error, "message") : contentAt(result, "content");
        if (programs.has(sessionID + id)) {
          const output = await bridge.afterNestedCall(at(sessionID), slots, result?.output);
          if (output !== undefined) result.output = output;
        } else {
          await bridge.afterCall(call, Boolean(error), slots);
        }
        if (result) event.result = result;
      });

      // The stored prompt stays as it was typed. Each request gets the masked one.
      await host.session.hook("prompt", async (/** @type {{sessionID: string, prompt: object}} */ event) => {
        endStart(); // A prompt waits until every plugin has been looked for.
        ending.delete(event.sessionID);
        await bridge.prompt(at(event.sessionID), textAt({ ...event.prompt }, "text", "user"));
      });

      for (const kind of ["context", "compaction", "title", "generate"]) {
        await host.session.hook(kind, async (/** @type {{sessionID: string, messages: Message[]}} */ event) => {
          const { sessionID, messages } = event;
          await bridge.request(at(sessionID), [...contentAt(event, "system"), ...messages.flatMap(textsOf)]);
          // Interrupting from a tool hook would lose the reason.
          if (kind === "context" && ending.delete(sessionID)) await host.session.interrupt({ sessionID });
        });
      }
      bridge.loaded();
    },
  };
}

/**
 * Returns a result whose texts can be changed without touching the tool's own.
 * @param {any} result
 */
function copyOf(result) {
  const { content, output } = result;
  // Without content, the model is sent the structured output.
  if (!content?.length && output !== undefined) {
    return {
      ...result,
      content: [{ type: "text", text: typeof output === "string" ? output : JSON.stringify(output) }],
    };
  }
  return { ...result, content: structuredClone(content) };
}

/**
 * Returns a message's texts, but for those that the model wrote.
 * @param {Message} message
 * @returns {Slot[]}
 */
function textsOf({ role, content, metadata }) {
  return content.flatMap((part) => {
    if (part.type === "tool-result") return part.providerExecuted ? [] : stringsIn(part.result);
    if (role === "assistant") return [];
    // A prompt has metadata, which the output of the user's own command lacks.
    return textAt(part, "text", role === "user" && metadata && !part.metadata?.attachment ? "user" : "");
  });
}
