import type { Client, ContentBlock, Tool as McpTool, RequestOptions } from "@modelcontextprotocol/client";
import { didYouMean, isRecord } from "@omo/config";
import type { HostAccess, Question, Session, ToolName, ToolResult } from "@omo/core";
import type { Connection } from "./connection.ts";
import { type Attachments, textOf, withinLimit } from "./content.ts";
import { describeFully, describeTools } from "./describe.ts";
import type { Server } from "./server.ts";

const MAX_LISTED = 50;

export interface AccessOptions {
  attachments: Attachments;
  /** False for a session that must change nothing, or only some files. */
  mayChange(session: Session, server: Server): boolean;
  offers(tool: ToolName, session: Session): boolean;
  /** A rule of the host's asks about the tool. The host sees only the outer call, so omo must ask for an inner one. */
  hostWouldAsk(tool: string, session: Session): boolean;
}

export type Caller = Pick<HostAccess, "signal" | "whyNotOutside" | "permitOutside"> & { session: Session };

/** What a model may do with a server, as text for it. Each rejects with a message for the model. */
export interface Access extends Pick<AccessOptions, "hostWouldAsk" | "mayChange"> {
  /** The tools that the caller may use, under the names that `nameOf` gives; then resources and prompts. */
  list(connection: Connection, caller: Caller, nameOf?: (tool: string) => string): Promise<string>;
  describe(connection: Connection, tool: string, caller: Caller): Promise<string>;
  call(connection: Connection, tool: string, input: unknown, caller: Caller): Promise<ToolResult>;
  resource(connection: Connection, uri: string, caller: Caller): Promise<string>;
  prompt(connection: Connection, name: string, input: unknown, caller: Caller): Promise<string>;
}

export const safeName = (name: string): string => name.replace(/[^\w-]/g, "_");

/** Rules and hooks may name a tool as OpenCode does, or as Claude Code does. */
export function toolNameOf({ name, like }: Server, tool: string): ToolName {
  const server = safeName(name);
  return { tool: `${server}_${tool}`, like: like ?? `mcp__${name.includes(":") ? "plugin_" : ""}${server}__${tool}` };
}

const onlyReads = ({ readOnly }: Server, { annotations }: McpTool): boolean =>
  readOnly ?? annotations?.readOnlyHint === true;

const MAX_SHOWN = 1000;

function questionAbout({ server }: Connection, tool: string, input: unknown): Question {
  const text = JSON.stringify(input);
  const shown =
    text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}… ${text.length - MAX_SHOWN} more characters` : text;
  return {
    ask: `Call ${tool} of the MCP server ${server.name}? It may change things outside the sandbox.\n${shown}`,
    remember: [`${toolNameOf(server, tool).tool}: *`],
  };
}

export function createAccess({ attachments, mayChange, offers, hostWouldAsk }: AccessOptions): Access {
  const known = new WeakMap<Client, McpTool[]>();

  const whyNoChanges = ({ server }: Connection, { session, whyNotOutside }: Caller): string | undefined =>
    mayChange(session, server)
      ? whyNotOutside?.()
      : `The ${session.agent} agent may use only MCP tools that are marked read-only.`;

  async function toolsOf(client: Client, options: RequestOptions): Promise<McpTool[]> {
    // Asked for what a server does not declare, the SDK writes to standard output, which may be our host's wire.
    if (!client.getServerCapabilities()?.tools) return [];
    const { tools } = await client.listTools(undefined, { ...options, cacheMode: "bypass" });
    known.set(client, tools);
    return tools;
  }

  /** Starts nothing for a caller who could use none of it. */
  const use = <Result>(
    connection: Connection,
    caller: Caller,
    work: (client: Client, options: RequestOptions) => Promise<Result>,
  ): Promise<Result> => {
    const refusal = connection.server.readOnly === false && whyNoChanges(connection, caller);
    return refusal ? Promise.reject(new Error(refusal)) : connection.use(work, caller.signal);
  };

  /** Resources and prompts have no names in rules, so a rule that takes away all of a server's tools covers them. */
  const useWhole: typeof use = (connection, caller, work) =>
    offers(toolNameOf(connection.server, "*"), caller.session)
      ? use(connection, caller, work)
      : Promise.reject(new Error(`The resources and prompts of ${connection.server.name} are denied to this agent.`));

  async function find(connection: Connection, name: string, caller: Caller): Promise<McpTool> {
    const named = (tool: McpTool): boolean => tool.name === name;
    const tools = await use(connection, caller, async (client, options) => {
      const earlier = known.get(client);
      return earlier?.some(named) ? earlier : toolsOf(client, options);
    });
    const tool = tools.find(named);
    if (tool) return tool;
    const names = tools.map((each) => each.name);
    throw new Error(`${connection.server.name} has no tool named ${name}.${didYouMean(name, names)}`);
  }

  const shown = (connection: Connection, text: string): string => withinLimit(connection.redact(text), attachments);
  const joined = (blocks: readonly ContentBlock[]): string =>
    blocks.map((block) => textOf(block, attachments)).join("\n");

  async function extrasOf(client: Client, options: RequestOptions): Promise<(string | undefined)[]> {
    const line = (title: string, names: Promise<string[]>): Promise<string | undefined> =>
      names.then(
        (all) =>
          all.length === 0
            ? undefined
            : `${title}: ${all.slice(0, MAX_LISTED).join(", ")}${all.length > MAX_LISTED ? ` and ${all.length - MAX_LISTED} more` : ""}`,
        // Servers declare these and then do not serve them, which takes nothing from their tools.
        () => undefined,
      );
    const signature = ({ name, arguments: all = [] }: { name: string; arguments?: { name: string }[] }): string =>
      `${name}(${all.map((each) => each.name).join(", ")})`;
    const has = client.getServerCapabilities();
    return Promise.all([
      has?.resources &&
        line(
          "Resources",
          client.listResources(undefined, options).then(({ resources }) => resources.map(({ uri }) => uri)),
        ),
      has?.resources &&
        line(
          "Resource templates",
          client
            .listResourceTemplates(undefined, options)
            .then(({ resourceTemplates }) => resourceTemplates.map(({ uriTemplate }) => uriTemplate)),
        ),
      has?.prompts &&
        line(
          "Prompts",
          client.listPrompts(undefined, options).then(({ prompts }) => prompts.map(signature)),
        ),
    ]);
  }

  return {
    hostWouldAsk,
    mayChange,
    list: (connection, caller, nameOf = (tool): string => tool) =>
      use(connection, caller, async (client, options) => {
        const { server } = connection;
        const whole = offers(toolNameOf(server, "*"), caller.session);
        const [all, extras] = await Promise.all([toolsOf(client, options), whole ? extrasOf(client, options) : []]);
        const offered = all.filter(({ name }) => offers(toolNameOf(server, name), caller.session));
        const refusal = whyNoChanges(connection, caller);
        const tools = offered.filter((tool) => !refusal || onlyReads(server, tool));
        const parts = [
          connection
            .redact(client.getInstructions() ?? "")
            .trim()
            .slice(0, 2000),
          connection.isOutside() && "It runs outside the project, so give it absolute paths.",
          describeTools(tools, ({ name }) => nameOf(name)) || "No tools.",
          tools.length < offered.length && `${offered.length - tools.length} more may change things. ${refusal}`,
          ...extras,
        ];
        return shown(connection, parts.filter(Boolean).join("\n\n"));
      }),
    describe: async (connection, name, caller) =>
      shown(connection, describeFully(name, await find(connection, name, caller))),
    async call(connection, name, input, caller): Promise<ToolResult> {
      const tool = await find(connection, name, caller);
      const refusal = !onlyReads(connection.server, tool) && whyNoChanges(connection, caller);
      if (refusal) throw new Error(`${name} may change things. ${refusal}`);
      const withSchema = (text: string): ToolResult => ({
        text: shown(connection, `${text}\n\n${describeFully(name, tool)}`),
        failed: true,
      });
      if (!isRecord(input)) return withSchema("The arguments must be a JSON object.");
      const missing = tool.inputSchema.required?.filter(
        (key) => !(key in input) && !("default" in Object(tool.inputSchema.properties?.[key])),
      );
      if (missing?.length) return withSchema(`Missing arguments: ${missing.join(", ")}.`);
      if (!onlyReads(connection.server, tool)) await caller.permitOutside?.(questionAbout(connection, name, input));
      const { content, structuredContent, isError } = await use(connection, caller, (client, options) =>
        client.callTool({ name, arguments: input }, { ...options, toolDefinition: tool }),
      );
      const text = joined(content) || JSON.stringify(structuredContent) || "Done, with no output.";
      return isError && /validation|invalid arg/i.test(text)
        ? withSchema(text)
        : { text: shown(connection, text), failed: isError };
    },
    async resource(connection, uri, caller): Promise<string> {
      const { contents } = await useWhole(connection, caller, (client, options) =>
        client.readResource({ uri }, options),
      );
      return shown(connection, joined(contents.map((resource) => ({ type: "resource", resource }))));
    },
    async prompt(connection, name, input, caller): Promise<string> {
      const texts = Object.fromEntries(
        Object.entries(isRecord(input) ? input : {}).map(([key, value]) => [key, `${value}`]),
      );
      const { messages } = await useWhole(connection, caller, (client, options) =>
        client.getPrompt({ name, arguments: texts }, options),
      );
      return shown(connection, joined(messages.map(({ content }) => content)));
    },
  };
}
