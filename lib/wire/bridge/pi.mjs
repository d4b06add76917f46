// The extension for pi. pi sends the raw text when a handler throws, so each
// handler that masks has an answer for that.

import { Bridge, overwrite } from "./core.mjs";
import { contentAt, stringsIn, textAt } from "./slots.mjs";

/** @typedef {import("./slots.mjs").Slot} Slot */
/** @typedef {{cwd: string, sessionManager: {getSessionId(): string}, abort(): void}} Context */
/** @typedef {(event: any, context: Context) => unknown} Handler */

/** @param {Context} context */
const at = ({ cwd, sessionManager }) => ({ session: sessionManager.getSessionId(), cwd });

/** @param {import("./core.mjs").Config} config */
export function plugin(config) {
  return (/** @type {{on(event: string, handler: Handler): void}} */ pi) => {
    const bridge = new Bridge(config);
    const withheld = () => [{ type: "text", text: config.broken }];
    /** @type {Map<string, object>} The model's own arguments, for each call that the filters have not seen end. */
    const running = new Map();

    /** @param {string} name @param {Handler} handler @param {Handler} fallback */
    function on(name, handler, fallback) {
      pi.on(name, async (event, context) => {
        try {
          return await handler(event, context);
        } catch {
          return fallback(event, context);
        }
      });
    }

    pi.on("tool_execution_start", ({ toolCallId, args }) => {
      running.set(toolCallId, args);
    });

    // A throw here blocks the call.
    pi.on("tool_call", async ({ toolName: tool, toolCallId, input }, context) => {
      const { args, deny, endTurn } = await bridge.beforeCall({ ...at(context), tool, args: input });
      if (deny) {
        running.delete(toolCallId);
        return { block: true, reason: deny, terminate: endTurn };
      }
      running.set(toolCallId, { ...input });
      if (args) overwrite(input, args);
      return undefined;
    });

    on(
      "tool_result",
      async (event, context) => {
        const { toolName: tool, toolCallId, structuredContent } = event;
        const call = { ...at(context), tool, args: running.get(toolCallId) ?? event.input };
        running.delete(toolCallId);
        const result = { content: structuredClone(event.content), structuredContent };
        const slots = contentAt(result, "content");
        if (event.parentToolCallId) {
          result.structuredContent = await bridge.afterNestedCall(at(context), slots, structuredContent);
        } else {
          // A command that ran has not failed as a call, whatever its exit code.
          await bridge.afterCall(call, event.isError && structuredContent?.exit_code === undefined, slots);
        }
        return result;
      },
      () => ({ content: withheld() }),
    );

    // A call of an unknown tool, or with bad arguments, fails before either tool event.
    pi.on("message_end", async ({ message }, context) => {
      const args = running.get(message.toolCallId);
      if (message.role !== "toolResult" || !running.delete(message.toolCallId)) return undefined;
      const copy = structuredClone(message);
      await bridge.afterCall(
        { ...at(context), tool: copy.toolName, args: args ?? {} },
        true,
        contentAt(copy, "content"),
      );
      return { message: copy };
    });

    // The stored prompt stays as it was typed. Each request gets the masked one.
    pi.on("input", async ({ text }, context) => {
      await bridge.prompt(at(context), textAt({ text }, "text", "user"));
    });

    // A prompt that another extension forces passes no later event, and is made from this one.
    on(
      "before_agent_start",
      async ({ systemPrompt }, context) => {
        const result = { systemPrompt };
        await bridge.request(at(context), textAt(result, "systemPrompt"));
        return result.systemPrompt === systemPrompt ? undefined : result;
      },
      () => ({ systemPrompt: config.broken }),
    );

    // The later event also has the system messages and what other extensions added, but older versions lack it.
    let hasLaterEvent = false;
    for (const name of ["context", "context_with_system"]) {
      on(
        name,
        async ({ messages }, context) => {
          if (name !== "context") hasLaterEvent = true;
          else if (hasLaterEvent) return undefined;
          await bridge.request(at(context), messages.flatMap(textsOf));
          return { messages };
        },
        () => ({ messages: [{ role: "user", content: withheld(), timestamp: Date.now() }] }),
      );
    }

    // The summaries are made from the session's own objects, so copies take their place.
    on(
      "session_before_compact",
      async ({ preparation }, context) => {
        const slots = textAt(preparation, "previousSummary");
        for (const key of ["messagesToSummarize", "turnPrefixMessages"]) {
          preparation[key] = structuredClone(preparation[key]);
          slots.push(...preparation[key].flatMap(textsOf));
        }
        await bridge.request(at(context), slots);
      },
      () => ({ cancel: true }),
    );
    on(
      "session_before_tree",
      async ({ preparation: { entriesToSummarize: entries, userWantsSummary } }, context) => {
        if (!userWantsSummary) return;
        Object.assign(entries, structuredClone(entries));
        const slots = entries.flatMap((/** @type {any} */ entry) => textsOf(entry.message ?? entry));
        await bridge.request(at(context), slots);
      },
      () => ({ cancel: true }),
    );

    bridge.loaded();
  };
}

/**
 * Returns a message's texts, but for those that the model wrote.
 * @param {Record<string, any>} message
 * @returns {Slot[]}
 */
function textsOf(message) {
  switch (message.role) {
    case "assistant":
      return [];
    case "user":
      return contentAt(message, "content", "user");
    case "toolResult":
      return contentAt(message, "content");
    default: // the system prompt, summaries, the user's commands and other extensions' messages
      return [
        ...contentAt(message, "content"),
        ...stringsIn(message.sections),
        ...textAt(message, "summary"),
        ...textAt(message, "command", "data"),
        ...textAt(message, "output"),
      ];
  }
}
