import {
  type Actor,
  type Agent,
  type Assignment,
  type Limits,
  type ModelChoice,
  NO_LIMITS,
  type Session,
  type Target,
  type Team,
} from "@omo/core";
import { EXECUTOR } from "./built-in-agents.ts";
import { BUILT_IN_CATEGORIES } from "./built-in-categories.ts";
import { type Need, renderPrompt } from "./render-prompt.ts";
import { type Role, roleOf } from "./role.ts";
import { buildRoster, type Member, type RosterHost } from "./roster.ts";
import { createRouter, type Router, type RouterHost } from "./router.ts";
import type { TeamSettings } from "./settings.ts";

export interface TeamOptions {
  settings: TeamSettings;
  host: RosterHost & RouterHost;
  /** Today's name for an agent that a user or model called by an old one. */
  currentName?(name: string): string;
  /** Keeps a prompt from mentioning a tool, command or hook that its agent lacks. Asked when the prompt is read. */
  available?: Record<"tool" | "command" | "hook", (name: string, agent: Agent) => boolean>;
}

export interface RoutedTeam extends Team {
  /** Undefined for an agent that omo does not know. */
  role(actor: Omit<Actor, "id">): Role | undefined;
  router: Router;
}

const namesOf = (targets: readonly Target[]): string => targets.map(({ name }) => name).join(", ") || "none";

function listCategories({ categories = {} }: TeamSettings): Target[] {
  return [...new Set([...BUILT_IN_CATEGORIES.keys(), ...Object.keys(categories)])]
    .filter((name) => !categories[name]?.disable)
    .map((name) => ({
      name,
      description: categories[name]?.description ?? BUILT_IN_CATEGORIES.get(name)?.description ?? "",
    }));
}

export function createTeam({ settings, host, currentName, available }: TeamOptions): RoutedTeam {
  const { members, disabled } = buildRoster(settings, host);
  const categories = members.has(EXECUTOR) ? listCategories(settings) : [];
  const router = createRouter(host);
  const roles = new Map<string, Role>();
  const reached = new Map<string, ReturnType<Team["targets"]>>();

  const member = (name: string): Member | undefined =>
    members.get(name.toLowerCase()) ?? members.get(currentName?.(name).toLowerCase() ?? "");

  function role({ agent, category }: Omit<Actor, "id">): Role | undefined {
    const found = member(agent);
    if (!found) return undefined;
    const key = `${found.name}\n${category}`;
    if (!roles.has(key)) roles.set(key, roleOf(found, category, settings));
    return roles.get(key);
  }

  /** Every request asks several times. */
  function targets({ agent }: Pick<Actor, "agent">): ReturnType<Team["targets"]> {
    const known = reached.get(agent) ?? targetsOf(agent);
    reached.set(agent, known);
    return known;
  }

  function targetsOf(agent: string): ReturnType<Team["targets"]> {
    const reach = member(agent)?.base.reach ?? "all";
    const reaches = ({ name, base }: Member): boolean =>
      reach === "all" || (reach === "read-only" ? base.limits?.readOnly === true : reach.includes(name));
    return {
      // The executor is reached through its categories.
      agents: [...members.values()].filter(
        (each) => each.mode !== "primary" && each.name !== EXECUTOR && reaches(each),
      ),
      categories: reach === "all" ? categories : [],
    };
  }

  function has(agent: Agent, { kind, name }: Need): boolean {
    if (kind === "basics") return true;
    if (kind !== "agent") return available?.[kind](name, agent) ?? true;
    const { agents, categories } = targets({ agent: agent.name });
    const reaches = name === EXECUTOR ? categories.length > 0 : agents.some((each) => each.name === name);
    return reaches && has(agent, { kind: "tool", name: "delegate_task" });
  }

  function describe({ name, description, mode, origin, base, settings: own }: Member): Agent {
    const promptWithout = (omitted?: Need["kind"]): string | undefined =>
      own.prompt ?? (renderPrompt(base.sections, (need) => need.kind !== omitted && has(agent, need)) || undefined);
    const { limits = NO_LIMITS, configured, settings: chosen } = role({ agent: name }) ?? {};
    const agent: Agent = {
      name,
      description,
      mode,
      // `plan` can be chosen even while `prometheus` has its place in the picker.
      canLead: mode !== "subagent" || name === "plan",
      model: configured?.model.includes("/") ? { model: configured.model, variant: chosen?.variant } : undefined,
      color: own.color ?? base.color,
      limits,
      source: origin === "custom" ? (own.source ?? "config") : origin,
      get prompt(): string | undefined {
        return promptWithout();
      },
      get supplement(): string | undefined {
        return promptWithout("basics");
      },
    };
    return agent;
  }

  function resolveTarget(parent: Session, target: Parameters<Team["assign"]>[1]): Omit<Actor, "id"> {
    const reachable = targets(parent);
    const choices = `Agents: ${namesOf(reachable.agents)}. Categories: ${namesOf(reachable.categories)}.`;
    if ("category" in target) {
      const found = reachable.categories.find(({ name }) => name.toLowerCase() === target.category.toLowerCase());
      if (!found) throw new Error(`${parent.agent} cannot delegate to a category "${target.category}". ${choices}`);
      return { agent: EXECUTOR, category: found.name };
    }
    const found = member(target.agent);
    const isExecutor = found?.name === EXECUTOR && reachable.categories.length > 0;
    if (found && (isExecutor || reachable.agents.includes(found))) return { agent: found.name };
    const why = disabled.has(target.agent.toLowerCase())
      ? "is disabled"
      : `is not one that ${parent.agent} can delegate to`;
    throw new Error(`The agent "${target.agent}" ${why}. ${choices}`);
  }

  const agents = [...members.values()].map(describe);
  const selectable = agents.filter(({ mode }) => mode !== "subagent").map(({ name }) => name);

  const find = (name: string): Agent | undefined => agents.find((agent) => agent.name === member(name)?.name);

  function lead(name: string): Agent {
    const agent = find(name);
    if (agent?.canLead) return agent;
    const problem = agent
      ? `${agent.name} is a subagent: ask for it with @${agent.name}`
      : `There is no agent named ${name}`;
    throw new Error(`${problem}. Choose from: ${selectable.join(", ")}.`);
  }

  return {
    agents,
    categories,
    find,
    lead,
    disabled: [...disabled],
    role,
    router,
    targets,
    defaultAgent: ["sisyphus", "build"].find((name) => selectable.includes(name)) ?? selectable[0] ?? "build",
    limitsOf: (actor): Limits => role(actor)?.limits ?? NO_LIMITS,
    canDelegate: (actor): boolean => Object.values(targets(actor)).some(({ length }) => length > 0),
    async assign(parent, target): Promise<Assignment> {
      const actor = resolveTarget(parent, target);
      const found = role(actor);
      return { ...actor, model: found && (await router.forChild(found, parent)), unstable: found?.unstable ?? false };
    },
    async chooseModel(session, user): Promise<ModelChoice | undefined> {
      const found = role(session);
      return found ? router.forUser(found, session, user) : user.picked;
    },
  };
}
