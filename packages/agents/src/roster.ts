import type { Agent, Host } from "@omo/core";
import { BASE_AGENTS, type BuiltInAgent, EXECUTOR, SPECIALISTS } from "./built-in-agents.ts";
import type { AgentSettings, TeamSettings } from "./settings.ts";

/** An enabled agent: what it is built on, and what the user laid over that. */
export interface Member {
  name: string;
  mode: Agent["mode"];
  description: string;
  origin: "built-in" | "host" | "custom";
  base: BuiltInAgent;
  settings: AgentSettings;
}

export type RosterHost = Pick<Host, "agents" | "tools" | "lacks">;

const BUILDER = "OpenCode-Builder";
const ORCHESTRATION = ["sisyphus", "prometheus", "atlas", EXECUTOR];

function baseAgents(host: RosterHost): typeof BASE_AGENTS {
  // The host's own keep their prompts and rules.
  const supplied = (name: keyof typeof BASE_AGENTS, ours: BuiltInAgent = BASE_AGENTS[name]): BuiltInAgent =>
    host.agents.includes(name) ? { ...ours, sections: [], limits: undefined, color: undefined } : ours;
  const searchesWithoutShell = [...host.tools, ...host.lacks].includes("grep");
  const plan = { ...BASE_AGENTS.plan, limits: { readOnly: true, tools: { bash: !searchesWithoutShell } } };
  return { build: supplied("build"), plan: supplied("plan", plan), general: supplied("general") };
}

function switchedOff({ disabled_agents = [], sisyphus_agent = {}, agents = {} }: TeamSettings): Set<string> {
  const names = [
    ...disabled_agents,
    ...Object.keys(agents).filter((name) => agents[name]?.disable),
    ...(sisyphus_agent.disabled ? ORCHESTRATION : []),
    ...(sisyphus_agent.planner_enabled === false ? ["prometheus"] : []),
    ...(sisyphus_agent.default_builder_enabled && !sisyphus_agent.disabled ? [] : [BUILDER]),
  ];
  return new Set(names.map((name) => name.toLowerCase()));
}

/** The enabled agents by lower-case name, and the names of those that are turned off. */
export function buildRoster(
  team: TeamSettings,
  host: RosterHost,
): { members: Map<string, Member>; disabled: ReadonlySet<string> } {
  const base = baseAgents(host);
  const disabled = switchedOff(team);
  const configured = new Map(Object.entries(team.agents ?? {}).map(([name, own]) => [name.toLowerCase(), own]));
  const demotePlan = !disabled.has("prometheus") && team.sisyphus_agent?.replace_plan !== false;
  const builtIn: Record<string, BuiltInAgent> = {
    ...SPECIALISTS,
    ...base,
    plan: { ...base.plan, mode: demotePlan ? "subagent" : "primary" },
    [BUILDER]: { ...base.build, description: "A copy of build" },
  };
  const members = new Map<string, Member>();

  function enlist(name: string, origin: Member["origin"], from: BuiltInAgent): void {
    const key = name.toLowerCase();
    if (disabled.has(key) || members.has(key)) return;
    const settings = configured.get(key) ?? {};
    const { mode = from.mode, description = from.description } = settings;
    members.set(key, { name, mode, description, origin, base: from, settings });
  }

  for (const [name, agent] of Object.entries(builtIn)) {
    enlist(name, name in base && host.agents.includes(name) ? "host" : "built-in", agent);
  }
  for (const [name, { mode }] of Object.entries(team.agents ?? {})) {
    const from = { ...(mode === "subagent" ? base.general : base.build), description: "", color: undefined };
    // The rest of the host's own, such as the one that writes titles, are not for delegation.
    if (host.agents.includes(name)) enlist(name, "host", { ...from, sections: [] });
    else enlist(name, "custom", { ...from, mode: "all" });
  }
  return { members, disabled };
}
