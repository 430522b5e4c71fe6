import { createTeam, type RoutedTeam } from "@omo/agents";
import type { ClaudeSetup } from "@omo/claude-code";
import { canonicalAgentName, type LoadExtras, type LoadedConfig, type LoadOptions, startConfig } from "@omo/config";
import { type Agent, compose, type Feature, type Harness, type Hooks, type Host } from "@omo/core";
import { claudeSetupFor } from "./config.ts";
import { WIRINGS } from "./features.ts";
import { localFiles } from "./files.ts";
import { type Release, withCommandHint } from "./release.ts";
import type { Setup } from "./setup.ts";
import { mcpFor } from "./wiring/mcp.ts";
import { policyFor } from "./wiring/permissions.ts";
import { skillsFor } from "./wiring/skills.ts";
import { subtasksFor } from "./wiring/subtasks.ts";
import { commandsToTell } from "./wiring/unknown-names.ts";

export interface HarnessOptions extends LoadOptions {
  host: Host;
  /** Used in place of loading the config, which may also import a legacy file. */
  loaded?: LoadedConfig;
  release?: Release;
}

export interface ConfiguredHarness extends Harness, Pick<Setup, "mcp" | "skills"> {
  team: RoutedTeam;
  loaded: LoadedConfig;
}

/** Loads the config, tells the user what is wrong with it, and joins the features that it switches on. */
export async function createHarness({ host, loaded: given, ...place }: HarnessOptions): Promise<ConfiguredHarness> {
  let found: ClaudeSetup | undefined;
  const moreAgents: LoadExtras["moreAgents"] = (soFar) => {
    found = claudeSetupFor(place, soFar);
    return found.agents;
  };
  const { notice, ...loaded } = given ? { ...given, notice: undefined } : await startConfig(place, { moreAgents });
  const claude = found ?? claudeSetupFor(place, { ...loaded, problems: [] });
  function warn(message: string | undefined): void {
    if (message) host.notify(withCommandHint(message, place.release), "warning");
  }
  warn(notice);
  loaded.trust.tellRefusals(warn);
  const { config, root, home } = loaded;
  const hookEnabled = (name: string): boolean => !config.disabled_hooks.includes(name);

  function hasTool(name: string, { name: agent, mode }: Agent): boolean {
    const own = hooks.tools.find((tool) => tool.name === name);
    // A subagent always runs at least one level down.
    const ancestors = mode === "subagent" ? [{ id: "", agent: "" }] : [];
    const session = { id: "", agent, cwd: root, root, ancestors };
    const exists = own !== undefined || host.tools.includes(name) || host.lacks.includes(name);
    return exists && hooks.offers({ tool: name, like: own?.like }, session);
  }

  const team = createTeam({
    settings: config,
    host,
    currentName: canonicalAgentName,
    available: { tool: hasTool, hook: hookEnabled, command: (name) => !config.disabled_commands.includes(name) },
  });
  let setup!: Setup;
  const hooks: Hooks = await compose({
    host,
    files: localFiles,
    commands: {
      disabled: config.disabled_commands,
      inPlainText: hookEnabled("auto-slash-command"),
      onListed: given ? undefined : (names): void => warn(commandsToTell(names, loaded, host)),
    },
    async features(services): Promise<Feature[]> {
      const env = place.env ?? process.env;
      const isOwnTool = (name: string): boolean => hooks.tools.some((tool) => tool.name === name);
      const basics = {
        ...place,
        env,
        home,
        root,
        config,
        loaded,
        claude,
        team,
        services,
        hookEnabled,
        isOwnTool,
        warn,
      };
      const guarded = { ...basics, permissions: policyFor(basics), subtasks: subtasksFor(basics) };
      const mcp = mcpFor(guarded);
      setup = { ...guarded, mcp, skills: skillsFor({ ...guarded, mcp }) };
      return (await Promise.all(WIRINGS.map((wire) => wire(setup)))).flat();
    },
  });
  return { ...hooks, team, root, loaded, mcp: setup.mcp, skills: setup.skills };
}
