import type { ToolName, ToolResult } from "./call.ts";
import type { Session } from "./session.ts";
import type { Tool } from "./tool.ts";

/** Tools that cost a request only their names, and whose code loads on first use. */
export interface RareTools {
  names: readonly ToolName[];
  load(): Promise<readonly Tool[]>;
}

export const GATEWAY = "use_tool";

export interface Gateway {
  tool: Tool;
  offered(session: Session): string[];
  instructions(session: Session): string | undefined;
  /** The rare tool of that name. */
  find(name: string): Promise<Tool | undefined>;
  /** The call inside a call of the gateway. Undefined when it only asks for a schema. */
  unwrap(input: unknown): { name: string; input: unknown } | undefined;
}

export const describeTool = ({ name, description, parameters }: Tool): string =>
  `${name}: ${description}\nArguments: ${JSON.stringify(parameters)}`;

/** Some models send a nested object as JSON text. What does not parse is left for the tool to refuse. */
function decoded(input: unknown): unknown {
  try {
    return typeof input === "string" ? JSON.parse(input) : input;
  } catch {
    return input;
  }
}

export function createGateway(
  groups: readonly RareTools[],
  offers: (tool: ToolName, session: Session) => boolean,
): Gateway {
  const loaded = new Map<RareTools, ReturnType<RareTools["load"]>>();

  const offered = (session: Session): string[] =>
    groups.flatMap(({ names }) => names.filter((name) => offers(name, session)).map(({ tool }) => tool));

  async function find(name: string): Promise<Tool | undefined> {
    const group = groups.find(({ names }) => names.some(({ tool }) => tool === name));
    if (!group) return undefined;
    if (!loaded.has(group)) loaded.set(group, group.load());
    return (await loaded.get(group))?.find((tool) => tool.name === name);
  }

  return {
    offered,
    find,
    instructions(session): string | undefined {
      const names = offered(session);
      return names.length > 0 ? `${GATEWAY} names: ${names.join(", ")}` : undefined;
    },
    unwrap(input): ReturnType<Gateway["unwrap"]> {
      const { name, arguments: inner } = Object(input);
      return typeof name === "string" && inner != null && inner !== "" ? { name, input: decoded(inner) } : undefined;
    },
    tool: {
      name: GATEWAY,
      description: "Call one of the further tools that the instructions name. Omit arguments to get its schema.",
      parameters: {
        type: "object",
        properties: { name: { type: "string" }, arguments: { type: "object", additionalProperties: true } },
        required: ["name"],
      },
      async run(input, { session }): Promise<ToolResult> {
        const { name } = Object(input);
        const tool = offered(session).includes(name) ? await find(name) : undefined;
        if (tool) return { text: describeTool(tool) };
        return { text: `There is no such tool. Choose from: ${offered(session).join(", ")}.`, failed: true };
      },
    },
  };
}
