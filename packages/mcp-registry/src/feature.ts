import { type Feature, GATEWAY, type Services, type Session, type Tool, type ToolResult } from "@omo/core";
import { type Access, safeName, toolNameOf } from "./access.ts";
import { type Connection, type ConnectionOptions, openConnection } from "./connection.ts";
import { requestTool, serverTool } from "./request-tool.ts";
import type { Server } from "./server.ts";

export { type Access, type Caller, createAccess, toolNameOf } from "./access.ts";
export { attachmentsIn } from "./content.ts";
export { requestTool } from "./request-tool.ts";

const REQUEST_TOOL = "mcp_request";

export interface McpOptions extends Omit<ConnectionOptions, "cwd"> {
  servers: readonly Server[];
  access: Access;
  /** The project's top folder. */
  root: string;
  /** The tools that a session's own settings name. */
  namedTools(session: Session): readonly string[];
  /** Whether a session gets a server at all. */
  gives(server: Server, session: Session): boolean;
}

export interface McpFeature extends Feature {
  /** For the user's own hooks, which no rule binds. `server` may be Claude Code's `plugin:<plugin>:<server>`. */
  callTool(
    call: { server: string; tool: string; input: Record<string, unknown> },
    session: Session,
    signal: AbortSignal,
  ): Promise<string>;
}

/** Names the servers in the prompt, and serves their tools through the gateway as `<server>_<tool>`. */
export function mcpFeature(
  { servers, access, gives, namedTools, ...options }: McpOptions,
  { host, offers, invoke }: Services,
): McpFeature {
  const connections = new Map<string, { connection: Connection; root: string; opener: string }>();
  let hosts: Promise<readonly string[]> | undefined;

  const given = (session: Session): Server[] =>
    servers.filter((server) => gives(server, session) && isOffered(server, session));

  /** An agent's settings may give it only some of a server's tools. */
  function isOffered(server: Server, session: Session): boolean {
    const prefixes = Object.values(toolNameOf(server, ""));
    const some = namedTools(session).flatMap((name) =>
      prefixes.flatMap((prefix) => (name.startsWith(prefix) ? name.slice(prefix.length) : [])),
    );
    return ["*", ...some].some((tool) => offers(toolNameOf(server, tool), session));
  }

  async function usable(session: Session): Promise<Server[]> {
    hosts ??= host.mcpServers?.().catch(() => []) ?? Promise.resolve([]);
    const taken = await hosts;
    return servers.filter((server) => !taken.includes(server.name) && gives(server, session));
  }

  /** An isolated child gets programs of its own, which work in its copy of the project. */
  function connectionTo(server: Server, { root, id }: Session): Connection {
    const key = `${server.name}\0${root}`;
    const entry = connections.get(key) ?? {
      connection: openConnection(server, { ...options, cwd: root }),
      root,
      opener: id,
    };
    connections.set(key, entry);
    return entry.connection;
  }

  async function locate(name: string, session: Session): Promise<{ connection: Connection; tool: string } | undefined> {
    const [server] = (await usable(session))
      .filter((each) => name === each.name || `${name}_`.startsWith(`${safeName(each.name)}_`))
      .sort((a, b) => b.name.length - a.name.length);
    return server && { connection: connectionTo(server, session), tool: name.slice(server.name.length + 1) };
  }

  async function listing(connection: Connection, context: Parameters<Tool["run"]>[1]): Promise<ToolResult> {
    const { server } = connection;
    const list = await access.list(connection, context, (tool) => toolNameOf(server, tool).tool);
    const more =
      /^(Resources|Resource templates|Prompts): /m.test(list) &&
      `For these, use ${REQUEST_TOOL} {mcp_name, resource_name | prompt_name, arguments?}.`;
    return { text: [`Call these through ${GATEWAY}.`, list, more].filter(Boolean).join("\n\n") };
  }

  const requests = (): Tool =>
    requestTool(
      REQUEST_TOOL,
      async (name, { session }) => {
        const found = await locate(name, session);
        if (!found || found.tool || !isOffered(found.connection.server, session))
          throw new Error(`There is no MCP server named ${name}.`);
        return found.connection;
      },
      access,
      { host, invoke },
    );

  return {
    name: "mcp",
    async callTool({ server: name, tool, input }, session, signal): Promise<string> {
      const server = servers.find((each) => each.name === name.replace(/^plugin:(?=.*:)/, ""));
      if (!server) throw new Error(`omo runs no MCP server named ${name}`);
      const connection = connectionTo(server, session);
      const { content, isError } = await connection.use(
        (client, limits) => client.callTool({ name: tool, arguments: input }, limits),
        signal,
      );
      const text = connection.redact(content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n"));
      if (isError) throw new Error(text.slice(0, 300));
      return text;
    },
    async instructions(session): Promise<string | undefined> {
      const names = (await usable(session))
        .filter((server) => isOffered(server, session))
        .map(({ name, about }) => `${safeName(name)}${about ? ` (${about})` : ""}`);
      return names.length > 0 ? `MCP servers for ${GATEWAY}: ${names.join(", ")}` : undefined;
    },
    servedTools: {
      offered: (session) => given(session).length > 0,
      async find(name, session): Promise<Tool | undefined> {
        if (name === REQUEST_TOOL) return requests();
        const found = await locate(name, session);
        return found?.tool ? serverTool(found.connection, found.tool, access) : undefined;
      },
      async describe(name, context): Promise<ToolResult | undefined> {
        const found = await locate(name, context.session);
        if (!found || !isOffered(found.connection.server, context.session)) return undefined;
        return found.tool
          ? { text: await access.describe(found.connection, found.tool, context) }
          : listing(found.connection, context);
      },
    },
    onEvent(event, { id, root, ancestors }): void {
      if (event.type !== "closed" || ancestors.length === 0 || root === options.root) return;
      for (const entry of connections.values())
        if (entry.opener === id && entry.root === root) void entry.connection.close();
    },
    async dispose(): Promise<void> {
      await Promise.all(Array.from(connections.values(), ({ connection }) => connection.close()));
    },
  };
}
