import { Script } from "node:vm";
import { isRecord } from "@omo/config";
import { defineTool, type Services, type Tool, type ToolContext, type ToolResult } from "@omo/core";
import * as z from "zod";
import { type Access, toolNameOf } from "./access.ts";
import type { Connection } from "./connection.ts";

const GREP_MS = 1000;

/** One tool of a server, under the name by which rules and hooks know it. */
export function serverTool(connection: Connection, tool: string, access: Access): Tool {
  const { tool: name, like } = toolNameOf(connection.server, tool);
  return {
    name,
    like,
    description: "",
    parameters: {},
    run: (input, context) => access.call(connection, tool, input, context),
  };
}

function grepped(text: string, pattern: string): string {
  // A script can be stopped when the pattern backtracks without end.
  const script = new Script("lines.filter((line) => pattern.test(line))");
  const lines: string[] = script.runInNewContext(
    { lines: text.split("\n"), pattern: new RegExp(pattern, "i") },
    { timeout: GREP_MS },
  );
  return lines.join("\n") || `No line matches ${pattern}.`;
}

/** Models fill unused arguments with null or "", and send a nested object as JSON text. */
function repair(input: unknown): unknown {
  if (!isRecord(input)) return input;
  const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null && value !== ""));
  try {
    return typeof given.arguments === "string" ? { ...given, arguments: JSON.parse(given.arguments) } : given;
  } catch {
    return given;
  }
}

const isPattern = (text: string): boolean => {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
};

/** A tool that reaches the tools, resources and prompts of any server that `open` finds by name. */
export function requestTool(
  name: string,
  open: (server: string, context: ToolContext) => Promise<Connection>,
  access: Access,
  { host, invoke }: Pick<Services, "host" | "invoke">,
): Tool {
  const input = z
    .object({
      mcp_name: z.string(),
      tool_name: z.string().optional(),
      resource_name: z.string().optional().describe("Its URI"),
      prompt_name: z.string().optional(),
      arguments: z.record(z.string(), z.unknown()).optional(),
      grep: z.string().refine(isPattern, "not a regular expression").optional().describe("Keep only matching lines"),
    })
    .refine(
      (given) => [given.tool_name, given.resource_name, given.prompt_name].filter(Boolean).length < 2,
      "give only one of tool_name, resource_name and prompt_name",
    );

  async function answer(given: z.output<typeof input>, context: ToolContext): Promise<ToolResult> {
    const connection = await open(given.mcp_name, context);
    if (given.resource_name) return { text: await access.resource(connection, given.resource_name, context) };
    if (given.prompt_name)
      return { text: await access.prompt(connection, given.prompt_name, given.arguments, context) };
    if (!given.tool_name) return { text: await access.list(connection, context) };
    const { session, signal } = context;
    const inner = serverTool(connection, given.tool_name, access);
    if (access.hostWouldAsk(inner.name, session)) {
      await (await host.lend?.(session, signal))?.permit([], { question: { ask: `Use ${inner.name}` } });
    }
    // A call of its own, so that a rule for this one tool holds here too.
    return invoke(inner, given.arguments ?? {}, session, signal);
  }

  return defineTool({
    name,
    description: "Use a tool, resource or prompt of an MCP server. With mcp_name alone, list them.",
    input,
    repair,
    async run(given, context): Promise<ToolResult> {
      const result = await answer(given, context);
      return given.grep && !result.failed ? { text: grepped(result.text, given.grep) } : result;
    },
  });
}
