import { leaves, realPath, type TrustItem } from "@omo/config";
import type { PromptPlan, Services, Session } from "@omo/core";
import { expandTemplate, filesIn, isOrdinaryAgent, planCommand, snippetsIn, templateAccess } from "@omo/core/template";
import { bodyOf, type Skill, variablesOf } from "../skill.ts";
import type { Place } from "../sources.ts";
import type { Desk } from "./desk.ts";
import type { SkillsOptions } from "./options.ts";
import type { SkillServers } from "./servers.ts";

export interface CommandContext {
  options: SkillsOptions;
  services: Services;
  desk: Desk;
  servers: SkillServers;
  /** The only tools of each running subtask, by its session's id. */
  toolLimits: Map<string, readonly string[]>;
}

/** What `/id` would run, or read outside the project. Undefined when there is nothing to trust. */
export function trustItemOf(skill: Skill, body: string, { cwd, root, home }: Place): TrustItem | undefined {
  if (!skill.project) return undefined;
  const outside = [...filesIn(body, cwd, home).values()].filter((path) => leaves(root, path));
  const runs = [...snippetsIn(body), ...outside.map((path) => `read ${realPath(path)}`)];
  return runs.length > 0 ? { kind: "skill command", file: skill.source, runs } : undefined;
}

async function expand(
  skill: Skill,
  args: string,
  session: Session,
  signal: AbortSignal,
  { options, services }: CommandContext,
): Promise<string> {
  const { place, allows } = options;
  const body = bodyOf(skill);
  const item = trustItemOf(skill, body, place);
  const access = templateAccess(services, session, signal);
  const read = async (path: string): Promise<string | undefined> =>
    leaves(session.root, path) ? undefined : access.read(path);
  const rights = !item || allows(item) ? access : { cwd: access.cwd, read };
  return expandTemplate(body, args, {
    ...rights,
    home: place.home,
    variables: { CLAUDE_PROJECT_DIR: session.root, CLAUDE_SESSION_ID: session.id, ...variablesOf(skill) },
  });
}

/** What `/id arguments` does. */
export async function runCommand(
  id: string,
  args: string,
  session: Session,
  signal: AbortSignal,
  context: CommandContext,
): Promise<PromptPlan> {
  const { options, services, desk, servers, toolLimits } = context;
  const { team, findModel } = options;
  const skill = await desk.find(id, session);
  const wanted = skill.agent && !isOrdinaryAgent(skill.agent) ? skill.agent : undefined;
  // A plugin's skill may name that plugin's agent without the prefix.
  const agent = wanted ? (team.find(id.slice(0, id.indexOf(":") + 1) + wanted) ?? team.find(wanted)) : undefined;
  if (wanted && !agent) throw new Error(`${skill.source} names the agent ${wanted}, which does not exist.`);
  await desk.confirm(skill, session, signal);
  // Throws when it is denied to the agent that would run it.
  if (agent) await desk.find(id, { ...session, agent: agent.name });
  const named = skill.model === "inherit" ? undefined : skill.model;
  const model = named && (await findModel(named, session));
  if (named && !model) services.host.notify(`${named}, the model for /${id}, is not available; using the usual one.`);
  const body = await expand(skill, args, session, signal, context);
  const text = desk.render(skill, { body, servers: await servers.introduce(skill, session) });
  const { subtask, allowedTools } = skill;
  const onChild = (child: Session): void => void (allowedTools && toolLimits.set(child.id, allowedTools));
  const title = `/${id} ${args}`.trim();
  return planCommand({ title, text, agent, model, subtask, onChild }, { session, signal }, team, services);
}
