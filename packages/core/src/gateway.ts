import type { ToolName, ToolResult } from "./call.ts";
import type { Session } from "./session.ts";
import type { Tool, ToolContext } from "./tool.ts";

/** Tools that cost a request only their names, and whose code loads on first use. */
export interface RareTools {
  names: readonly ToolName[];
  load(): Promise<readonly Tool[]>;
}

/** Tools behind the gateway that only a running server can name. Their feature tells the model how to find them. */
export interface ServedTools {
  offered(session: Session): boolean;
  /** It starts no server, since guards have not yet seen the call. */
  find(name: string, session: Session): Promise<Tool | undefined>;
  /** The answer to a name without arguments, which may be a server's. By default, the schema of what `find` gives. */
  describe?(name: string, context: ToolContext): Promise<ToolResult | undefined>;
}

export const GATEWAY = "use_tool";

export interface Gateway {
  tool: Tool;
  offered(session: Session): string[];
  instructions(session: Session): string | undefined;
  /** The rare tool of that name. */
  find(name: string, session: Session): Promise<Tool | undefined>;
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
  served: readonly ServedTools[],
  offers: (tool: ToolName, session: Session) => boolean,
): Gateway {
  const loaded = new Map<RareTools, ReturnType<RareTools["load"]>>();

  const offered = (session: Session): string[] =>
    groups.flatMap(({ names }) => names.filter((name) => offers(name, session)).map(({ tool }) => tool));

  async function firstServed<Value>(
    ask: (tools: ServedTools) => Promise<Value | undefined> | undefined,
  ): Promise<Value | undefined> {
    return (await Promise.all(served.map(ask))).find((answer) => answer !== undefined);
  }

  async function find(name: string, session: Session): Promise<Tool | undefined> {
    const group = groups.find(({ names }) => names.some(({ tool }) => tool === name));
    if (!group) return firstServed((tools) => tools.find(name, session));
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
      description: "Call a tool that the instructions name. Omit arguments for its schema.",
      parameters: {
        type: "object",
        properties: { name: { type: "string" }, arguments: { type: "object", additionalProperties: true } },
        required: ["name"],
      },
      async run(input, context): Promise<ToolResult> {
        const { session } = context;
        const name = `${Object(input).name}`;
        const names = offered(session);
        const described = names.includes(name)
          ? undefined
          : await firstServed((tools) => tools.describe?.(name, context));
        if (described) return described;
        const tool = await find(name, session);
        if (tool && offers({ tool: name, like: tool.like }, session)) return { text: describeTool(tool) };
        return {
          text: `There is no such tool.${names.length > 0 ? ` Choose from: ${names.join(", ")}.` : ""}`,
          failed: true,
        };
      },
    },
  };
}
