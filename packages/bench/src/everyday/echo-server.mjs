// An MCP server that does no work of its own, so that a call to it shows only the client's cost.
import { createInterface } from "node:readline";

const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "mirror", version: "1" },
  }),
  "tools/list": () => ({
    tools: [
      {
        name: "echo",
        description: "Repeats a text.",
        inputSchema: { type: "object" },
        annotations: { readOnlyHint: true },
      },
    ],
  }),
  "tools/call": ({ arguments: { text, times } }) => ({ content: [{ type: "text", text: text.repeat(times) }] }),
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method]?.(params) ?? {} }));
}
