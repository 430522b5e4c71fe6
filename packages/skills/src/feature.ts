import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Problem } from "@omo/config";
import {
  type Actor,
  type Command,
  childSession,
  defineTool,
  errorMessage,
  type Feature,
  mentionsIn,
  type Services,
  type Session,
  sessionState,
  type Tool,
  type ToolContext,
  type ToolResult,
  type Verdict,
} from "@omo/core";
import { createRegistry, type Registry } from "@omo/mcp-registry";
import * as z from "zod";
import { serversOf } from "./embedded.ts";
import { createDesk, type Desk, questionAbout, readableFolder } from "./feature/desk.ts";
import type { SkillsOptions } from "./feature/options.ts";
import { createSkillServers, SKILL_MCP } from "./feature/servers.ts";
import { describeSkills, listSkills, searchSkills } from "./listing.ts";
import { bodyOf, type Skill } from "./skill.ts";

export type { SkillsOptions } from "./feature/options.ts";

export interface Skills {
  feature: Feature;
  /** The text for a child's brief. Rejects when a skill is unknown, denied or not agreed to. */
  loadFor(ids: readonly string[], child: Omit<Actor, "id">, context: ToolContext): Promise<string>;
  effectOn: Desk["effectOn"];
  /** With the host's skills, so never while the harness is being created. */
  shelf: Desk["shelf"];
  /** Those that hold the other files of the user's own skills. It does not ask the host. */
  folders(): Promise<string[]>;
  /** Of the MCP servers that come with skills, disabled or not. */
  serverNames(): Promise<string[]>;
  /** Reads the skills' servers and bodies, and asks about all in them that needs trust. It runs nothing. */
  inspect(): Promise<{ registries: Registry[]; problems: Problem[] }>;
}

/** Models also send `id`, as OpenCode 2's own tool takes, or the name as the user typed it. */
function repair(input: unknown): unknown {
  const { name, id, skill, search, query } = Object(input);
  const given = name || id || skill;
  const words = search || query;
  return {
    ...(given && { name: typeof given === "string" ? given.trim().replace(/^[/@$]/, "") : given }),
    ...(words && { search: words }),
  };
}

export function createSkills(options: SkillsOptions, services: Services): Skills {
  const { host, offers } = services;
  const { library, team } = options;
  const desk = createDesk(options, services);
  const servers = createSkillServers(options, desk, services);
  const prompts = sessionState(() => new Map<string, Promise<string | undefined>>());
  const besideHost = host.does?.includes("skill-list") === true;

  const loaded = async (skill: Skill, session: Session, caller?: ToolContext): Promise<string> =>
    desk.render(skill, { servers: await servers.introduce(skill, session, caller) });

  async function search(query: string, session: Session): Promise<string> {
    const skills = await desk.visible(session);
    if (!query) return listSkills(skills) ?? "There are no skills.";
    return (
      describeSkills(searchSkills(skills, query)) ||
      `None of the ${skills.length} skills matches. Try other words, or go on without one.`
    );
  }

  const tool = defineTool({
    name: "skill",
    description: "Load or search skills.",
    input: z.object({ name: z.string().optional(), search: z.string().optional() }),
    readOnly: true,
    repair,
    async run({ name, search: query = "" }, context): Promise<ToolResult> {
      const { session } = context;
      return { text: await (name ? loaded(await desk.find(name, session), session, context) : search(query, session)) };
    },
  });

  /** Nobody can be asked while a system prompt is put together, so a skill that asks is left to the tool. */
  async function preload(id: string, session: Session): Promise<{ skill: Skill; text: string }[]> {
    try {
      const skill = await desk.find(id, session);
      if (desk.effectOn(skill, session) === "ask") throw new Error(`The skill ${id} needs approval each time.`);
      return [{ skill, text: await loaded(skill, session) }];
    } catch (error) {
      host.notify(`Left out of the prompt of ${session.agent}: ${errorMessage(error).split("\n", 1)}`, "warning");
      return [];
    }
  }

  async function instructions(session: Session): Promise<string | undefined> {
    const own = (await Promise.all([...new Set(options.preloaded(session))].map((id) => preload(id, session)))).flat();
    const shelf = await desk.shelf();
    const listed = (offers({ tool: tool.name }, session) ? await desk.visible(session) : []).filter(
      (skill) => !(besideHost && shelf.isHosts(skill)) && !own.some((each) => each.skill.id === skill.id),
    );
    return (
      [...own.map(({ text }) => text), listSkills(listed, { besideHost })].filter(Boolean).join("\n\n") || undefined
    );
  }

  async function mentioned(name: string, session: Session): Promise<string | undefined> {
    if (team.find(name) || host.agents.includes(name) || existsSync(join(session.cwd, name))) return undefined;
    const skill = (await desk.shelf()).find(name);
    try {
      if (skill) await desk.confirm(skill, session, new AbortController().signal);
      return skill && (await loaded(skill, session));
    } catch (error) {
      host.notify(`@${name} was not loaded: ${errorMessage(error)}`, "warning");
      return undefined;
    }
  }

  const commandOf = ({ id, description = "", argumentHint, source }: Skill): Command => ({
    name: id,
    description,
    argumentHint,
    source,
    run: async (args, session, signal) =>
      (await import("./feature/command.ts")).runCommand(
        id,
        { args, session, signal },
        { options, services, desk, servers },
      ),
  });

  const feature: Feature = {
    name: "skills",
    // Such a host has its own way to load the skills that it lists, which leaves this tool little to do.
    ...(besideHost ? { rareTools: { names: [{ tool: tool.name }], load: async () => [tool] } } : { tools: [tool] }),
    servedTools: {
      offered: (session) => offers({ tool: SKILL_MCP }, session),
      find: async (name): Promise<Tool | undefined> => (name === SKILL_MCP ? servers.tool() : undefined),
    },
    async commands(): Promise<Command[]> {
      return (await library.shelf()).skills
        .filter(({ id, userInvocable }) => userInvocable !== false && !/\s/.test(id))
        .map(commandOf);
    },
    async unlistedCommand(name): Promise<Command> {
      const skill = (await desk.shelf()).find(name);
      const refusal = `/${name}: ${skill ? "This skill is not a command." : "This skill is switched off."}`;
      if (skill && skill.userInvocable !== false) return commandOf(skill);
      return { name, description: "", source: "host", run: () => ({ notice: refusal, failed: true }) };
    },
    instructions(session): Promise<string | undefined> {
      // Kept, so that a skill that appears later does not change the cached prefix.
      const kept = prompts.of(session);
      if (!kept.has(session.agent)) kept.set(session.agent, instructions(session));
      return kept.get(session.agent) as Promise<string | undefined>;
    },
    async beforeTool(call, session): Promise<Verdict | undefined> {
      const { name } = call.tool === tool.name ? Object(call.input) : { name: undefined };
      if (typeof name !== "string") return undefined;
      const skill = await desk.find(name, session).catch((error): Verdict => ({ deny: errorMessage(error) }));
      if (!("id" in skill)) return skill;
      // The host judges only the name that was called.
      return desk.effectOn(skill, session, !skill.aliases) === "ask" ? questionAbout(skill) : undefined;
    },
    async onPrompt(text, session): Promise<{ note: string } | undefined> {
      const notes = new Set<string | undefined>();
      for (const name of mentionsIn(text)) notes.add(await mentioned(name, session));
      const note = [...notes].filter(Boolean).join("\n\n");
      return note ? { note } : undefined;
    },
    onEvent(event, session): void {
      if (event.type !== "closed") return;
      prompts.forget(session);
      void servers.close(session);
    },
    dispose(): Promise<void> {
      library.close();
      return servers.close();
    },
  };

  return {
    feature,
    effectOn: desk.effectOn,
    shelf: desk.shelf,
    folders: async () =>
      (await library.shelf()).skills.flatMap((skill) =>
        skill.project ? [] : (readableFolder(skill, options.place) ?? []),
      ),
    serverNames: async () =>
      (await desk.shelf()).skills.flatMap((skill) => createRegistry({ layers: serversOf(skill) }).names),
    async loadFor(ids, actor, { session, signal }): Promise<string> {
      const child = childSession(session, { id: "", ...actor });
      const texts = new Set<string>();
      for (const id of ids) {
        const skill = await desk.find(id, child);
        await desk.confirm(skill, child, signal, session);
        texts.add(await loaded(skill, session));
      }
      return [...texts].join("\n\n");
    },
    async inspect(): ReturnType<Skills["inspect"]> {
      const { trustItemOf } = await import("./feature/command.ts");
      const { skills } = await library.shelf();
      const registries = skills.map(servers.registryOf);
      const problems: Problem[] = [];
      for (const skill of skills.filter(({ project }) => project)) {
        try {
          const item = trustItemOf(skill, bodyOf(skill), options.place);
          if (item) options.allows(item);
        } catch (error) {
          problems.push({ kind: "file", file: skill.source, key: "", message: errorMessage(error) });
        }
      }
      return { registries, problems };
    },
  };
}
