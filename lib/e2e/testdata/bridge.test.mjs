// Tests of the bridge with stand-ins for the clients, and shell scripts for commands.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Cache } from "../../wire/bridge/cache.mjs";
import { runAll } from "../../wire/bridge/filters.mjs";
import { plugin as opencode1 } from "../../wire/bridge/opencode1.mjs";
import { plugin as pi } from "../../wire/bridge/pi.mjs";

/** @param {string} script @param {object} [more] */
const command = (script, more) => ({ argv: ["sh", "-c", script], deadline: 60_000, ...more });

/** @param {string} output @param {object} [more] */
const printing = (output, more) => command(`cat >/dev/null; echo '${output}'`, more);

const scratch = mkdtempSync(join(tmpdir(), "bridge-"));
after(() => rmSync(scratch, { recursive: true }));

/** Returns a config with a redactor that turns "raw" into "masked", and logs each payload. */
function configure() {
  const dir = mkdtempSync(join(scratch, "test-"));
  const log = join(dir, "log");
  writeFileSync(log, "");
  const redactor = `const fs = require("fs"), input = fs.readFileSync(0, "utf8");
    fs.appendFileSync(process.argv[1], input + "\\n");
    console.log(JSON.stringify({ texts: JSON.parse(input).texts.map((text) => text.replaceAll("raw", "masked")) }))`;
  const redact = [{ argv: [process.execPath, "-e", redactor, log], deadline: 60_000, fallback: "withheld" }];
  const commands = { history: redact, postToolUse: redact, postToolUseFailure: redact };
  return {
    config: { client: "test", id: "id", gate: join(dir, "gate"), broken: "broken", commands },
    payloads: () => JSON.parse(`[${readFileSync(log, "utf8").trim().replaceAll("\n", ",")}]`),
  };
}

/** Loads pi's extension. */
function load() {
  const { config, payloads } = configure();
  /** @type {Record<string, Function>} */
  const handlers = {};
  pi(config)({ on: (name, handler) => Object.assign(handlers, { [name]: handler }) });
  const context = { cwd: "/", sessionManager: { getSessionId: () => "session" } };
  return {
    payloads,
    emit: (/** @type {string} */ name, /** @type {object} */ event) => handlers[name](event, context),
  };
}

/** @param {string} text */
const result = (text) => ({ role: "toolResult", content: [{ type: "text", text }] });

test("a request costs one call, for its new texts alone", async () => {
  const { emit, payloads } = load();
  const history = () => Array.from({ length: 500 }, (_, i) => result(`raw ${i} ${"x".repeat(2100)}`));
  const request = async (/** @type {object[]} */ messages) => {
    await emit("context", { messages });
    return (await emit("context_with_system", { messages })).messages;
  };
  const first = await request(history());
  assert.match(first[499].content[0].text, /^masked 499 /);
  assert.deepEqual(await request(history()), first);
  assert.equal(payloads().length, 1);

  const { content } = await emit("tool_result", { toolName: "read", input: {}, ...result("raw result") });
  await request([...history(), { role: "toolResult", content }, result("raw a"), { role: "user", content: "raw b" }]);
  assert.equal(payloads().length, 3);
  assert.deepEqual(
    [payloads()[2].texts, payloads()[2].roles],
    [
      ["raw a", "raw b"],
      ["", "user"],
    ],
  );
});

test("the model's own words and reasoning are left alone", async () => {
  const { emit, payloads } = load();
  const messages = [
    {
      role: "assistant",
      content: [
        { type: "thinking", thinking: "raw" },
        { type: "text", text: "raw" },
      ],
    },
  ];
  assert.deepEqual(await emit("context", { messages: structuredClone(messages) }), { messages });
  assert.deepEqual(payloads(), []);
});

test("summaries are made from masked copies", async () => {
  const { emit } = load();
  const stored = [
    { type: "message", message: result("raw") },
    { type: "compaction", summary: "raw" },
  ];
  const entriesToSummarize = [...stored];
  await emit("session_before_tree", { preparation: { entriesToSummarize, userWantsSummary: true } });
  assert.equal(JSON.stringify(entriesToSummarize), JSON.stringify(stored).replaceAll("raw", "masked"));
  assert.match(JSON.stringify(stored), /raw.*raw/);
});

test("a call that fails before it starts is a failure too", async () => {
  const { emit, payloads } = load();
  await emit("tool_execution_start", { toolCallId: "1", args: { a: 1 } });
  await emit("message_end", { message: { toolCallId: "1", toolName: "unknown", ...result("not found") } });
  const [{ event, tool, args }] = payloads();
  assert.deepEqual([event, tool, args], ["postToolUseFailure", "unknown", { a: 1 }]);
});

test("nothing that masks throws at pi, which would send the raw text", async () => {
  const { emit } = load();
  const unreadable = {
    ...result("raw"),
    get role() {
      throw new Error("unreadable");
    },
  };
  const content = [{ type: "text", text: "broken" }];
  assert.deepEqual(await emit("tool_result", { content: [unreadable] }), { content });
  for (const name of ["context", "context_with_system"]) {
    assert.deepEqual((await emit(name, { messages: [unreadable] })).messages[0].content, content);
  }
  assert.deepEqual(await emit("session_before_compact", { preparation: { messagesToSummarize: [unreadable] } }), {
    cancel: true,
  });
  assert.deepEqual(await emit("session_before_tree", {}), { cancel: true });
});

test("a command that fails gets its fallback, or changes nothing", async () => {
  const payload = { client: "pi", event: "postToolUse", texts: ["x".repeat(1 << 20)] };
  const junk = [
    "",
    "junk",
    "null",
    "[]",
    '{"texts":[]}',
    '{"texts":[1]}',
    '{"deny":""}',
    '{"args":1}',
    '{"decision":"block"}',
    "{}{}",
  ];
  for (const failing of [
    ...junk.map((output) => printing(output)),
    command("echo {}; exit 1"),
    command("echo {}; exec sleep 60", { deadline: 100 }),
    command("exec yes"),
    { argv: ["/no/such/program"], deadline: 60_000 },
    { argv: ["\0"], deadline: 60_000 },
  ]) {
    assert.deepEqual(
      await runAll([{ ...failing, fallback: "withheld" }], payload),
      { deny: "withheld" },
      failing.argv.join(" "),
    );
    assert.deepEqual(await runAll([printing('{"texts":["masked"]}'), failing], payload), { texts: ["masked"] });
  }
});

test("commands run in order, for their tools, until one denies", async () => {
  const commands = [
    printing('{"deny":"other tool"}', { tools: "bas|write" }),
    printing('{"args":{"step":1}}', { tools: "edit|bash" }),
    command(`grep -q '"step":1' && echo '{"deny":"saw it","endTurn":true}'`),
    printing('{"deny":"too late"}'),
  ];
  const answer = await runAll(commands, { client: "pi", event: "preToolUse", tool: "bash", args: {} });
  assert.deepEqual(answer, { deny: "saw it", endTurn: true });
});

test("the cache tells near twins apart, and forgets only what is not in use", () => {
  const cache = new Cache();
  const twin = (/** @type {string} */ letter) => `x${letter}${"x".repeat(1000)}`;
  cache.set(twin("a"), "A");
  assert.equal(cache.get(twin("b")), undefined);
  cache.set(twin("b"), "B");
  assert.deepEqual([cache.get(twin("a")), cache.get(twin("b"))], ["A", "B"]);
  for (let i = 0; i < 100; i++) {
    cache.set("x".repeat((1 << 20) + i), "");
    assert.equal(cache.get(twin("a")), "A");
  }
  assert.equal(cache.get(twin("b")), undefined);
});

test("opencode 1 has each failure filtered once, and sends it the same each time", async () => {
  const { config, payloads } = configure();
  const hooks = await opencode1(config).server({ client: {}, directory: "/" });
  const request = async () => {
    const failed = { type: "tool", tool: "edit", sessionID: "s" };
    const parts = [
      { type: "step-start" },
      { type: "reasoning", text: "raw" },
      {
        ...failed,
        id: "1",
        callID: "earlier",
        state: { status: "error", error: "raw", input: { text: "value", navPilotOwnArgs: { text: "own" } } },
      },
      {
        ...failed,
        id: "2",
        callID: "aborted",
        state: { status: "error", error: "aborted", input: {}, metadata: { interrupted: true, output: "raw" } },
      },
    ];
    await hooks["experimental.chat.messages.transform"](
      {},
      { messages: [{ info: { role: "assistant", sessionID: "s" }, parts }] },
    );
    return JSON.stringify(parts);
  };
  await hooks["tool.execute.before"]({ tool: "edit", sessionID: "s", callID: "aborted" }, { args: {} });
  const first = await request();
  assert.match(first, /"text":"raw".*"error":"masked","input":\{"text":"own"\}.*"output":"masked"/);
  assert.equal(await request(), first);
  const [earlier, aborted, ...more] = payloads();
  assert.deepEqual(
    [earlier.event, earlier.args, aborted.event, more],
    ["history", { text: "own" }, "postToolUseFailure", []],
  );
});
