import { fillVariables, leaves, realPath, type TrustItem } from "@omo/config";
import type { PromptPlan, Services, Session } from "@omo/core";
import {
  expandTemplate,
  filesIn,
  type Invocation,
  planCommand,
  snippetsIn,
  templateAccess,
  type Use,
} from "@omo/core/template";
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
}

/** What `/id` would run, or read outside the project. Undefined when there is nothing to trust. */
export function trustItemOf(skill: Skill, body: string, { cwd, root, home }: Place): TrustItem | undefined {
  if (!skill.project) return undefined;
  const outside = [...filesIn(body, cwd, home).values()].filter((path) => leaves(root, path));
  const runs = [...snippetsIn(body), ...outside.map((path) => `read ${realPath(path)}`)];
  return runs.length > 0 ? { kind: "skill command", file: skill.source, runs } : undefined;
}

const valuesFor = (skill: Skill, { root, id }: Session): Record<string, string> => ({
  CLAUDE_PROJECT_DIR: root,
  CLAUDE_SESSION_ID: id,
  ...variablesOf(skill),
});

function expandBody(
  skill: Skill,
  { args, session, signal }: Use,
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
    names: skill.argumentNames,
    variables: valuesFor(skill, session),
  });
}

/** What `/id arguments` does. */
export async function runCommand(id: string, use: Use, context: CommandContext): Promise<PromptPlan> {
  const { options, services, desk, servers } = context;
  const { session, signal } = use;
  const skill = await desk.find(id, session);
  const invocation: Invocation = {
    ...skill,
    name: id,
    allowedTools: skill.allowedTools?.map((entry) => fillVariables(entry, valuesFor(skill, session))),
    async expand(agent): Promise<string> {
      await desk.confirm(skill, session, signal);
      // Throws when it is denied to the agent that would run it.
      if (agent) await desk.find(id, { ...session, agent: agent.name });
      const body = await expandBody(skill, use, context);
      return desk.render(skill, { body, servers: await servers.introduce(skill, session) });
    },
  };
  return planCommand(invocation, use, options, services);
}
