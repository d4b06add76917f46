// pi's own MCP support, without the servers that nav-pilot names in NAV_PILOT_MCP_OFF.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
// @ts-expect-error pi supplies this module to its extensions.
import { createMcpExtension, getAgentDir, getPackageDir } from "@earendil-works/pi-coding-agent";

/** @typedef {{servers: {name: string, scope: string}[], errors: string[]}} Config */

/** @param {unknown} pi */
export default async function approvedMcp(pi) {
  /** @type {Record<string, string[] | undefined>} The names, by scope. */
  const off = JSON.parse(process.env.NAV_PILOT_MCP_OFF ?? "");
  const load = await loader();
  return createMcpExtension({
    /** @param {{cwd: string, isProjectTrusted(): boolean}} context */
    loadConfig(context) {
      const config = load({ agentDir: getAgentDir(), cwd: context.cwd, projectTrusted: context.isProjectTrusted() });
      return { ...config, servers: config.servers.filter(({ name, scope }) => !off[scope]?.includes(name)) };
    },
  })(pi);
}

/**
 * Returns pi's reader of mcp.json, which it does not export.
 * @returns {Promise<(options: object) => Config>}
 */
async function loader() {
  try {
    return (await import(pathToFileURL(join(getPackageDir(), "dist/extensions/mcp/config.js")).href)).loadMcpConfig;
  } catch {
    const advice =
      "nav-pilot cannot turn off single servers in this build of pi, so all are off. Run: nav-pilot mcp list";
    return () => ({ servers: [], errors: [advice] });
  }
}
