import { readFileSync, statSync } from "node:fs";
import { type CallToolResult, Server, type Tool } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Edit } from "../edit.ts";
import { createEditor, type Editor } from "../editor.ts";
import type { IdLength } from "../options.ts";
import { MAX_REPLY_BYTES } from "../reply.ts";
import { argumentsOf, editTool, readTool } from "../tools.ts";

const reply = (text: string, isError: boolean): CallToolResult => ({ content: [{ type: "text", text }], isError });

async function call(editor: Editor, name: string, input: unknown, signal: AbortSignal): Promise<CallToolResult> {
  if (name === readTool.name) {
    const { path, offset, limit } = argumentsOf(readTool, readTool.repair(input));
    return reply((await editor.read(path, { offset, limit, maxBytes: MAX_REPLY_BYTES })).text, false);
  }
  if (name !== editTool.name) return reply(`There is no tool named ${name}.`, true);
  const { path, edits } = argumentsOf(editTool, editTool.repair(input));
  const { ok, text } = await editor.edit(path, edits as Edit[], { signal });
  return reply(text, !ok);
}

/** Serves until standard input ends. `manifest` is the package's, for its version. */
export function serve(root: string, idLength: IdLength, manifest: URL): void {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${root} is not a folder.`);
  const { version } = JSON.parse(readFileSync(manifest, "utf8"));
  const editor = createEditor({ root, idLength });
  const tools = [readTool, editTool].map(({ name, description, parameters }) => ({
    name,
    description,
    inputSchema: parameters as Tool["inputSchema"],
    annotations: { readOnlyHint: name === readTool.name, openWorldHint: false },
  }));
  serveStdio(() => {
    // The high-level server would validate arguments before they could be repaired.
    const server = new Server({ name: "hashline", version }, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({ tools }));
    server.setRequestHandler("tools/call", ({ params }, { mcpReq }) =>
      call(editor, params.name, params.arguments, mcpReq.signal).catch((error) => reply(error.message, true)),
    );
    return server;
  });
}
