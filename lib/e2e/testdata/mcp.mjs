// An MCP server on stdio. Its argument is a JSON file with each tool's result, by name.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const results = JSON.parse(readFileSync(process.argv[2], "utf8"));

/** @type {Record<string, (params: any) => object>} */
const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "fixture", version: "1" },
  }),
  "tools/list": () => ({
    tools: Object.keys(results).map((name) => ({ name, inputSchema: { type: "object", properties: {} } })),
  }),
  "tools/call": ({ name }) => results[name],
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = methods[method]?.(params);
  const outcome = result ? { result } : { error: { code: -32601, message: "no such method" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
}
