import type { Tool as McpTool } from "@modelcontextprotocol/client";

/** A listing takes the fullest form that fits. */
const MAX_LISTING = 10_000;

export function describeFully(name: string, { description = "", inputSchema }: McpTool): string {
  const { $schema: _, ...schema } = inputSchema;
  return `${name}: ${description.trim()}\nArguments: ${JSON.stringify(schema)}`;
}

function describeBriefly(name: string, { description = "", inputSchema }: McpTool): string {
  const { properties = {}, required = [] } = inputSchema;
  const parameters = Object.entries(properties).map(([key, schema]) => {
    const { type, enum: choices } = Object(schema);
    const kind = [choices ?? (type === "string" ? [] : (type ?? []))].flat().join("|");
    return `${key}${required.includes(key) ? "" : "?"}${kind && `: ${kind}`}`;
  });
  return `${name}(${parameters.join(", ")}): ${description
    .trim()
    .split(/(?<=\.)\s|\n/, 1)
    .join("")
    .slice(0, 160)}`;
}

export function describeTools(tools: readonly McpTool[], nameOf: (tool: McpTool) => string): string {
  const full = tools.map((tool) => describeFully(nameOf(tool), tool)).join("\n\n");
  if (full.length <= MAX_LISTING) return full;
  const brief = tools.map((tool) => describeBriefly(nameOf(tool), tool)).join("\n");
  const list = brief.length <= MAX_LISTING ? brief : tools.map(nameOf).join(", ");
  return `${list}\nName a tool and omit the arguments to get its schema.`;
}
