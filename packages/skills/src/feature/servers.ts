import { describeProblems } from "@omo/config";
import { errorMessage, GATEWAY, type Services, type Session, sessionState, type Tool } from "@omo/core";
import { type Connection, createRegistry, openConnection, type Registry, type Server } from "@omo/mcp-registry";
import { type Caller, requestTool } from "@omo/mcp-registry/feature";
import { serversOf } from "../embedded.ts";
import type { Skill } from "../skill.ts";
import type { Desk } from "./desk.ts";
import type { SkillsOptions } from "./options.ts";

export const SKILL_MCP = "skill_mcp";
const IDLE_MS = 5 * 60_000;

/** The MCP servers that come with skills. Each session has its own. */
export interface SkillServers {
  registryOf(skill: Skill): Registry;
  /** Notes that the session has the skill, and says how to use its servers. With a caller, it lists their tools. */
  introduce(skill: Skill, session: Session, caller?: Caller): Promise<string | undefined>;
  tool(): Tool;
  /** Those of one session, or all. */
  close(session?: Session): Promise<void>;
}

export function createSkillServers(
  { mcp, allows }: SkillsOptions,
  desk: Desk,
  { host, invoke }: Services,
): SkillServers {
  const { access, disabled, ...settings } = mcp;
  const loaded = sessionState<Skill[]>(() => []);
  const connections = new Map<string, Connection>();
  /** The skills that the user agreed to for a child, whose session did not exist yet, are kept under its parent. */
  const holders = ({ id, ancestors }: Session): { id: string }[] => [{ id }, ...ancestors.slice(-1)];

  const registryOf: SkillServers["registryOf"] = (skill) =>
    createRegistry({ layers: serversOf(skill), disabled, allows });

  function connectionTo(server: Server, session: Session): Connection {
    const key = [session.id, server.name, server.source, JSON.stringify(server.endpoint)].join("\0");
    const connection =
      connections.get(key) ?? openConnection(server, { idleMs: IDLE_MS, ...settings, cwd: session.root });
    connections.set(key, connection);
    return connection;
  }

  async function whyNot(name: string, { servers, untrusted }: Registry): Promise<string | undefined> {
    if ((await host.mcpServers?.().catch((): string[] => []))?.includes(name))
      return `The host runs the MCP server ${name} itself, so use its tools directly.`;
    if (servers.some((server) => server.name === name)) return undefined;
    return untrusted.some((server) => server.name === name)
      ? `The MCP server ${name} is off until the user allows it with \`omo trust\`.`
      : `The MCP server ${name} is disabled.`;
  }

  async function open(name: string, session: Session): Promise<Connection> {
    const has = (skill: Skill): boolean =>
      serversOf(skill).some((layer) => ("off" in layer ? layer.servers : layer).some((server) => server.name === name));
    const recent = holders(session)
      .flatMap(loaded.of)
      .find((skill) => has(skill) && desk.effectOn(skill, session) !== "deny");
    // After a restart the history still holds the skill, though this process never loaded it.
    const owners = recent
      ? [recent]
      : (await desk.shelf()).skills.filter((skill) => has(skill) && desk.effectOn(skill, session) === "allow");
    const [owner, other] = owners;
    if (!owner || other)
      throw new Error(`No skill that is loaded has an MCP server named ${name}. Load its skill first.`);
    const registry = registryOf(owner);
    const server = registry.servers.find((each) => each.name === name);
    const refusal = await whyNot(name, registry);
    if (refusal || !server) throw new Error(refusal);
    return connectionTo(server, session);
  }

  return {
    registryOf,
    tool: () => requestTool(SKILL_MCP, (name, { session }) => open(name, session), access, { host, invoke }),
    async introduce(skill, session, caller): Promise<string | undefined> {
      const registry = registryOf(skill);
      if (registry.names.length > 0) loaded.of(session).unshift(skill);
      const parts = registry.names.map(async (name) => {
        const server = registry.servers.find((each) => each.name === name);
        const refusal = await whyNot(name, registry);
        if (refusal || !server) return refusal;
        const usage = `MCP server ${name}: call ${GATEWAY} with name "${SKILL_MCP}" and arguments {mcp_name: "${name}", tool_name | resource_name | prompt_name, arguments?, grep?}.`;
        const tools = await (caller && access.list(connectionTo(server, session), caller).catch(errorMessage));
        return tools
          ? `${usage}\n${tools.replace(/^Name a tool and omit.*$/m, "A call with wrong arguments returns the tool's schema.")}`
          : `${usage} With mcp_name alone it lists them.`;
      });
      return (
        [...(await Promise.all(parts)), describeProblems(registry.problems)].filter(Boolean).join("\n\n") || undefined
      );
    },
    async close(session): Promise<void> {
      if (session) loaded.forget(session);
      const ending = [...connections].filter(([key]) => !session || key.startsWith(`${session.id}\0`));
      for (const [key] of ending) connections.delete(key);
      await Promise.all(ending.map(([, connection]) => connection.close()));
    },
  };
}
