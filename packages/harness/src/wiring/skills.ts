import { join } from "node:path";
import { claudeFolder, leaves } from "@omo/config";
import { type Feature, type HostSkill, omoHome } from "@omo/core";
import { builtInSkills, type Library, openLibrary, usualSources } from "@omo/skills";
import { createSkills, type Skills } from "@omo/skills/feature";
import type { Basics, Setup } from "../setup.ts";

export type SkillsSetup = Skills & { library: Library };

export function skillsFor(setup: Basics & Pick<Setup, "permissions" | "subtasks" | "mcp">): SkillsSetup {
  const { config, cwd, env, home, root, loaded, mcp, permissions, services, subtasks } = setup;
  const { skills, git_master } = config;
  const place = { cwd, root, home, env };
  const claude = config.claude_code.skills;
  const browserFolder = join(omoHome(home), "mcp", "browser");
  permissions.allowReading(browserFolder);

  const own = Object.keys(skills.definitions).length > 0 ? loaded.userConfig().skills.definitions : {};
  const library = openLibrary({
    place,
    builtIn: builtInSkills({
      commitFooter: git_master.commit_footer,
      coAuthor: git_master.include_co_authored_by,
      browser: config.browser_automation_engine.provider,
      browserFolder,
      env,
    }),
    sources: [
      ...setup.claude.plugins.flatMap(({ name: prefix, skillFolders, variables }) =>
        skillFolders.map((path) => ({ path, prefix, variables, optional: true })),
      ),
      ...usualSources(place, { claude }),
      ...skills.sources,
    ],
    definitions: skills.definitions,
    isOwnTemplate: (id) => own[id]?.template === skills.definitions[id]?.template,
    enable: skills.enable,
    disable: [...skills.disable, ...config.disabled_skills],
    allows: loaded.trust.allows,
  });

  /** OpenCode reads Claude Code's folders too. */
  const isClaudes = ({ from }: HostSkill): boolean =>
    "file" in from && (/[/\\]\.claude[/\\]skills[/\\]/.test(from.file) || !leaves(claudeFolder(place), from.file));

  const feature = createSkills(
    {
      library,
      place,
      ...subtasks,
      effectOf: (session, id, hostAsks) => permissions.effectOf(session, "skill", id, { hostAsks }),
      preloaded: ({ agent }) => (config.agents[agent] ?? config.agents[agent.toLowerCase()])?.skills ?? [],
      accepts: (skill) => claude || !isClaudes(skill),
      allows: loaded.trust.allows,
      allowReading: permissions.allowReading,
      mcp: { ...mcp.settings, access: mcp.access, disabled: config.disabled_mcps },
    },
    services,
  );
  return { ...feature, library };
}

export const wireSkills = ({ skills }: Setup): Feature[] => [skills.feature];
