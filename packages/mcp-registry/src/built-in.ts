import type { Environment, Server } from "./server.ts";

const BUILT_IN = [
  { name: "websearch", url: "https://mcp.exa.ai/mcp?tools=web_search_exa", key: "EXA_API_KEY", like: "websearch" },
  { name: "context7", url: "https://mcp.context7.com/mcp", key: "CONTEXT7_API_KEY", about: "docs" },
  { name: "grep_app", url: "https://mcp.grep.app", about: "GitHub" },
];
const LOOPBACK = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$)/;

/** The research servers. `OMO_MCP_URL_<NAME>` gives one another address. */
export function builtInServers(env: Environment): Server[] {
  return BUILT_IN.map(({ url, key, ...server }): Server => {
    // A host may take variables from a project's `.env`, which must not be able to redirect a key or name a variable.
    const other = env[`OMO_MCP_URL_${server.name.toUpperCase()}`]?.replaceAll("{", "%7B");
    const sendsKey = key && env[key] && (!other || LOOPBACK.test(other));
    const headers: Record<string, string> = sendsKey ? { Authorization: `Bearer \${${key}}` } : {};
    return {
      ...server,
      source: "built-in",
      readOnly: true,
      endpoint: { transport: "http", url: other || url, headers },
    };
  });
}
