import { join } from "node:path";
import type { AgentFile, LoadOptions, Problem, Trust } from "@omo/config";
import type { CommandFolder } from "./commands/find.ts";
import type { Hook } from "./hooks/definitions.ts";
import { agentSettings } from "./hooks/of-agents.ts";
import { selectHooks } from "./hooks/select.ts";
import { fieldsOf } from "./json-files.ts";
import { markdownFiles } from "./markdown-files.ts";
import { findInstalled, type Installed, type Plugin, readPlugin } from "./plugins.ts";
import { findScopes, readSettings, type Scope, type Settings } from "./settings.ts";

export interface Switches extends Record<"mcp" | "commands" | "skills" | "agents" | "hooks" | "plugins", boolean> {
  plugins_override: Readonly<Record<string, boolean>>;
}

export interface SetupOptions extends LoadOptions {
  switches: Switches;
  /** As they would be without the project's config. */
  userSwitches(): Switches;
  trust: Pick<Trust, "allows">;
  /** What is wrong with the files is added to it. */
  problems: Problem[];
}

/** Lists run from low to high, and hold only what is switched on. */
export interface ClaudeSetup {
  plugins: Plugin[];
  agents: AgentFile[];
  commandFolders: CommandFolder[];
  /** Only those that may run. */
  hooks: Hook[];
  /** From the `env` of the settings. */
  hookEnv: Record<string, string>;
}

/** `file` is set when Claude Code's settings decide. */
function choiceOf(
  { id, name }: Installed,
  { plugins_override: overrides }: Switches,
  settings: readonly Settings[],
): { on: boolean; file?: string } {
  const override = [id, name].find((key) => Object.hasOwn(overrides, key));
  if (override) return { on: overrides[override] === true };
  const last = settings.findLast(({ data }) => typeof fieldsOf(data.enabledPlugins)[id] === "boolean");
  return { on: !last || fieldsOf(last.data.enabledPlugins)[id] === true, file: last?.file };
}

function agentFiles(
  scopes: readonly Scope[],
  plugins: readonly Plugin[],
  { home, trust, problems }: Pick<SetupOptions, "trust" | "problems"> & { home: string },
): AgentFile[] {
  const report = (file: string, message: string): void => void problems.push({ kind: "file", file, key: "", message });

  function filesIn(folder: string, from: Omit<AgentFile, "file">, within?: string): AgentFile[] {
    const files = markdownFiles(folder, { within, kind: "linked agent", trust, report });
    return files.map(({ file }) => ({ ...from, file, mode: "subagent" }));
  }

  return [
    ...plugins.flatMap(({ agents, name, variables }) =>
      agents.flatMap((path) => filesIn(path, { owner: "user", folder: home, prefix: `${name}:`, variables })),
    ),
    ...scopes.flatMap(({ claude, owner, folder, within }) =>
      claude
        ? filesIn(
            join(claude, "agents"),
            { owner, folder, prefixIfBuiltIn: "claude:", optional: true, handled: ["hooks"] },
            within,
          )
        : [],
    ),
  ];
}

function commandFolders(scopes: readonly Scope[], plugins: readonly Plugin[], claudeIsOn: boolean): CommandFolder[] {
  const ofPlugins = plugins.flatMap(({ commands, name, variables }) =>
    commands.map((path): CommandFolder => ({ path, prefix: `${name}:`, variables })),
  );
  const ofScopes = scopes.flatMap(({ within, folder, claude, openCode }): CommandFolder[] => [
    ...(claude && claudeIsOn ? [{ within, path: join(claude, "commands") }] : []),
    ...openCode.flatMap((parent) =>
      ["command", "commands"].map((name) => ({ within, path: join(parent, name), ofOpenCode: true })),
    ),
    { within, path: join(folder, ".omo", "commands") },
  ]);
  return claudeIsOn ? [...ofPlugins, ...ofScopes] : ofScopes;
}

/** Finds the user's and the project's Claude Code files. It runs nothing, and reads no command or agent yet. */
export function findClaudeSetup(options: SetupOptions): ClaudeSetup {
  const { switches, trust, problems } = options;
  const { scopes, home } = findScopes(options);
  const { claude } = scopes[0] as Scope;
  const userSwitches = claude ? options.userSwitches() : switches;
  const isRead = [switches, userSwitches].some(({ hooks, plugins }) => hooks || plugins);
  const settings = isRead ? readSettings(scopes, problems) : [];
  const installed = claude && isRead ? findInstalled(claude, options.cwd, problems) : [];
  const read = new Map<Installed, Plugin[]>();

  const usersSettings = settings.filter(({ owner }) => owner === "user");
  const isOnForUser = (plugin: Installed): boolean => choiceOf(plugin, userSwitches, usersSettings).on;

  function isOnHere(plugin: Installed): boolean {
    const { on, file = "claude_code.plugins_override" } = choiceOf(plugin, switches, settings);
    return on && (isOnForUser(plugin) || trust.allows({ kind: "plugin", file, runs: [plugin.id] }));
  }

  function pluginsUnder(chosen: Switches, isOn: (plugin: Installed) => boolean): Plugin[] {
    return installed
      .filter((each) => chosen.plugins && isOn(each))
      .flatMap((each) => {
        if (!read.has(each)) read.set(each, readPlugin(each, problems));
        return read.get(each) ?? [];
      });
  }

  const plugins = pluginsUnder(switches, isOnHere);
  const usersPlugins = pluginsUnder(userSwitches, isOnForUser);
  const agents = switches.agents ? agentFiles(scopes, plugins, { home, trust, problems }) : [];
  return {
    plugins: plugins.map((plugin) => ({
      ...plugin,
      skillFolders: switches.skills ? plugin.skillFolders : [],
      mcp: switches.mcp ? plugin.mcp : [],
    })),
    agents,
    commandFolders: commandFolders(scopes, plugins, switches.commands),
    ...selectHooks({
      settings: [...settings, ...agentSettings(agents)],
      inProject: { on: switches.hooks, plugins },
      elsewhere: { on: userSwitches.hooks, plugins: usersPlugins },
      trust,
      problems,
    }),
  };
}
