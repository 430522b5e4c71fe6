import { join } from "node:path";
import { describeProblems } from "@omo/config";
import { type Feature, type Limits, omoHome } from "@omo/core";
import {
  builtInServers,
  type ConnectionOptions,
  createRegistry,
  openConnection,
  type Registry,
  readClaudeServers,
  readServerFile,
  readServers,
  type Server,
} from "@omo/mcp-registry";
import {
  type Access,
  attachmentsIn,
  createAccess,
  type McpFeature,
  mcpFeature,
  toolNameOf,
} from "@omo/mcp-registry/feature";
import type { Basics, Setup } from "../setup.ts";
import { isFreeToChange } from "./free-to-change.ts";

/** Their work is all inside the project. */
const WITHOUT_RESEARCH = ["explore", "momus", "multimodal-looker"];

/** What the user's servers and those of skills share. */
export interface McpSetup {
  registry: Registry;
  access: Access;
  settings: Omit<ConnectionOptions, "cwd">;
  callTool: McpFeature["callTool"];
  /** Asks for the trust that starting a server here would. */
  askTrust(server: Server): Promise<void>;
  features: Feature[];
}

const milliseconds = (text: string | undefined): number | undefined =>
  /^[1-9]\d{0,8}$/.test(text ?? "") ? Number(text) : undefined;

/** The tools that an agent's own settings give it. */
const namedTools = ({ onlyTools = [], tools, rules }: Limits): string[] => [
  ...onlyTools,
  ...Object.keys(tools).filter((tool) => tools[tool]),
  ...rules.filter(({ effect }) => effect !== "deny").map(({ permission }) => permission),
];

const isNamed = (limits: Limits, server: Server): boolean =>
  Object.values(toolNameOf(server, "")).some((prefix) => namedTools(limits).some((tool) => tool.startsWith(prefix)));

export function mcpFor(setup: Basics & Pick<Setup, "permissions" | "subtasks">): McpSetup {
  const { config, env, home, loaded, permissions, root, services, subtasks, team } = setup;
  const folder = join(omoHome(home), "mcp", "output");
  const attachments = attachmentsIn(folder);
  permissions.allowReading(folder);

  const ofPlugins = setup.claude.plugins.flatMap(({ name: prefix, mcp, variables }) =>
    mcp.map(({ file: source, servers }) =>
      servers ? readServers(servers, { source, prefix, variables }) : readServerFile({ source, prefix, variables }),
    ),
  );

  const registry = createRegistry({
    layers: [builtInServers(env), ...ofPlugins, ...(config.claude_code.mcp ? readClaudeServers(setup) : [])],
    disabled: config.disabled_mcps,
    allows: loaded.trust.allows,
  });
  const access = createAccess({
    attachments,
    offers: services.offers,
    hostWouldAsk: (tool, session) =>
      permissions.effectOf(session, tool, "") === "ask" &&
      permissions.effectOf(session, tool, "", { hostAsks: true }) === "allow",
    // An agent whose editing the user took away is read-only too, except with servers that they gave it by name.
    mayChange: (session, server) =>
      [session, ...session.ancestors].every((actor) => isFreeToChange(team, actor)) &&
      (["edit", "write"].some((tool) => !permissions.hides({ tool }, session)) ||
        isNamed(team.limitsOf(session), server)),
  });
  const settings = {
    env,
    caution: { home, allows: loaded.trust.allows },
    startMs: milliseconds(env.MCP_TIMEOUT),
    requestMs: milliseconds(env.MCP_TOOL_TIMEOUT),
  };
  const feature = mcpFeature(
    {
      ...settings,
      servers: registry.servers,
      access,
      root,
      namedTools: (session) => [...namedTools(team.limitsOf(session)), ...subtasks.namedTools(session)],
      gives: (server, session) =>
        server.source !== "built-in" ||
        !WITHOUT_RESEARCH.includes(session.agent) ||
        isNamed(team.limitsOf(session), server),
    },
    services,
  );

  return {
    registry,
    access,
    settings,
    callTool: feature.callTool,
    askTrust: (server) => openConnection(server, { ...settings, cwd: root }).askTrust(),
    features: [feature, { name: "mcp-output", dispose: attachments.clear }],
  };
}

export function wireMcp({ mcp, warn }: Setup): Feature[] {
  warn(describeProblems(mcp.registry.problems));
  return mcp.features;
}
