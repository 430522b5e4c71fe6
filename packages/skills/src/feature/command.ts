import { leaves, realPath, type TrustItem } from "@omo/config";
import { type Agent, type PromptPlan, type Services, type Session, splitModel } from "@omo/core";
import { expandTemplate, filesIn, snippetsIn, templateAccess } from "@omo/core/template";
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
  return expandTemplate(body, args, { ...rights, home: place.home, variables: variablesOf(skill) });
}

/** Skills written for Claude Code name a family, such as `haiku`. */
async function modelFor({ id, model }: Skill, session: Session, { host }: Services): Promise<string | undefined> {
  if (!model || model === "inherit") return undefined;
  if (model.includes("/")) return model;
  const ids = (await host.models())
    .map((each) => each.id)
    .filter((each) => splitModel(each).model.includes(model.toLowerCase()));
  const newest = ids.sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  const { provider } = splitModel(session.model ?? "");
  const chosen = newest.find((each) => splitModel(each).provider === provider) ?? newest[0];
  if (!chosen) host.notify(`No provider serves ${model}, so /${id} runs on the current model.`, "info");
  return chosen;
}

/** What `/id arguments` does. */
export async function runCommand(
  id: string,
  args: string,
  session: Session,
  signal: AbortSignal,
  context: CommandContext,
): Promise<PromptPlan> {
  const { options, services, desk, servers } = context;
  const skill = await desk.find(id, session);
  // Claude Code's name for "no agent in particular".
  const wanted = skill.agent === "general-purpose" ? undefined : skill.agent;
  const agent = wanted === undefined ? undefined : options.team.find(wanted);
  if (wanted && !agent) throw new Error(`the skill names the agent ${wanted}, and there is none.`);
  await desk.confirm(skill, session, signal);
  if (agent && desk.effectOn(skill, { ...session, agent: agent.name }) === "deny")
    throw new Error(`The skill ${id} is denied to the ${agent.name} agent.`);
  const model = await modelFor(skill, session, services);
  const body = await expand(skill, args, session, signal, context);
  const text = desk.render(skill, { body, servers: await servers.introduce(skill, session) });
  if (skill.subtask || agent?.mode === "subagent")
    return runSubtask({ skill, args, text, agent, model }, session, signal, context);
  return { text, model, agent: agent?.name };
}

async function runSubtask(
  {
    skill: { id, allowedTools },
    args,
    text,
    agent,
    model,
  }: { skill: Skill; args: string; text: string; agent?: Agent; model?: string },
  session: Session,
  signal: AbortSignal,
  { options, services, toolLimits }: CommandContext,
): Promise<PromptPlan> {
  if (!services.spawn) throw new Error("this host cannot run a child session.");
  const assigned =
    agent && agent.mode !== "primary" ? await options.team.assign(session, { agent: agent.name }) : undefined;
  const child = await services.spawn(session, { agent: agent?.name ?? session.agent, title: `/${id}` });
  if (allowedTools) toolLimits.set(child.session.id, allowedTools);
  try {
    const choice = model ? { model } : (assigned?.model ?? (session.model ? { model: session.model } : undefined));
    const ending = await child.run(text, { model: choice, signal });
    if (ending.why === "aborted") return { notice: `/${id} was interrupted.` };
    if (ending.why === "error") throw new Error(ending.error.message);
    return {
      text: `I ran \`/${`${id} ${args}`.trim()}\` in a child session. Tell me the outcome.\n\n<result>\n${ending.reply}\n</result>`,
    };
  } finally {
    await child.close();
  }
}
