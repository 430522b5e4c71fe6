import { type ClaudeSetup, findClaudeSetup, type Switches } from "@omo/claude-code";
import { type Config, type ConfigSoFar, type LoadedConfig, type LoadOptions, loadConfig } from "@omo/config";

const switchesOf = ({ claude_code, disabled_hooks }: Config): Switches => ({
  ...claude_code,
  hooks: claude_code.hooks && !disabled_hooks.includes("claude-code-hooks"),
});

/** The Claude Code files that a config switches on. */
export function claudeSetupFor(place: LoadOptions, found: ConfigSoFar): ClaudeSetup {
  const { config, userConfig, home, trust, problems } = found;
  const userSwitches = (): Switches => switchesOf(userConfig());
  return findClaudeSetup({ ...place, home, trust, problems, switches: switchesOf(config), userSwitches });
}

/** The config with Claude Code's agents in it, as a session gets it. */
export function loadFullConfig(place: LoadOptions): LoadedConfig {
  return loadConfig(place, { moreAgents: (found) => claudeSetupFor(place, found).agents });
}
