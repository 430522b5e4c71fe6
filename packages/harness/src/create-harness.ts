import type { RoutedTeam } from "@omo/agents";
import type { ClaudeSetup } from "@omo/claude-code";
import {
  describeProblems,
  type LoadExtras,
  type LoadedConfig,
  type LoadOptions,
  startConfig,
  untold,
} from "@omo/config";
import { compose, type Feature, type Harness, type Hooks, type Host } from "@omo/core";
import { claudeSetupFor } from "./config.ts";
import { WIRINGS } from "./features.ts";
import { localFiles } from "./files.ts";
import { type Release, withCommandHint } from "./release.ts";
import type { Setup } from "./setup.ts";
import { teamFor } from "./team.ts";
import { mcpFor } from "./wiring/mcp.ts";
import { policyFor } from "./wiring/permissions.ts";
import { skillsFor } from "./wiring/skills.ts";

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

/** Told once only, since a name may be that of a command in another project. */
function unknownCommands(names: string[], { unknownNames, home }: LoadedConfig, { does }: Host): string | undefined {
  const unknown = unknownNames("disabled_commands", names);
  // Beside the host's own commands, which omo does not see, only a near miss is surely a mistake.
  const sure = does?.includes("opencode-commands")
    ? unknown.filter(({ message }) => message.includes("Did you mean"))
    : unknown;
  return describeProblems(untold(sure, home));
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

  const team: RoutedTeam = teamFor(config, host, (agent, name) => {
    if (name === "start-work") return !config.disabled_commands.includes(name);
    if (name === "background-notification") return hookEnabled(name);
    const own = hooks.tools.find((tool) => tool.name === name);
    // A subagent always runs at least one level down.
    const ancestors = team.find(agent)?.mode === "subagent" ? [{ id: "", agent: "" }] : [];
    const session = { id: "", agent, cwd: root, root, ancestors };
    return (own !== undefined || host.tools.includes(name)) && hooks.offers({ tool: name, like: own?.like }, session);
  });
  let shared!: Pick<Setup, "permissions" | "mcp" | "skills">;
  const hooks: Hooks = await compose({
    host,
    files: localFiles,
    commands: {
      disabled: config.disabled_commands,
      inPlainText: hookEnabled("auto-slash-command"),
      onListed: given ? undefined : (names): void => warn(unknownCommands(names, loaded, host)),
    },
    async features(services): Promise<Feature[]> {
      const env = place.env ?? process.env;
      const isOwnTool = (name: string): boolean => hooks.tools.some((tool) => tool.name === name);
      const basics = { ...place, env, home, root, config, loaded, claude, team, services, hookEnabled, isOwnTool };
      const permissions = policyFor(basics);
      const mcp = mcpFor({ ...basics, permissions });
      shared = { permissions, mcp, skills: skillsFor({ ...basics, permissions, mcp }) };
      const setup: Setup = { ...basics, ...shared };
      return (await Promise.all(WIRINGS.map((wire) => wire(setup)))).flat();
    },
  });
  return { ...hooks, team, root, loaded, mcp: shared.mcp, skills: shared.skills };
}
