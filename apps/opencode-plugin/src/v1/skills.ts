import { join } from "node:path";
import type { Site } from "../bridge/bridge.ts";
import { omoTool } from "../bridge/tools.ts";
import { COMMAND_TEMPLATE } from "./agents.ts";
import type { CommandInfo, Config } from "./api.ts";
import type { Instance } from "./link.ts";

/** The host allows these itself. */
const HOSTS_OWN = /[/\\](?:\.claude|\.agents|\.?opencode)[/\\]skills?[/\\]/;

/** Opens the folders of omo's skills as the host does those of its own: before the user's rules, which still win. */
export function allowSkillFolders(config: Config, folders: readonly string[]): void {
  // In a pattern, these two would match other folders.
  const ours = folders.filter((folder) => !HOSTS_OWN.test(folder) && !/[*?]/.test(folder));
  if (ours.length === 0) return;
  const allowed = Object.fromEntries(ours.map((folder) => [join(folder, "*"), "allow"]));
  // A key is a pattern too, and this one leaves the user's own in its place in the order.
  config.permission = { "external_directory*": allowed, ...config.permission };
}

/**
 * The host makes a command of each skill that has none, and runs its shell snippets before any hook, even when the skill
 * is denied or switched off. With omo's template it runs nothing, and the skill goes the way of omo's own.
 */
export function takeSkillCommands(site: Site, { services }: Instance): void {
  if (!omoTool(site, "skill")) return;
  function atOnce(commands: CommandInfo[]): void {
    for (const command of commands) {
      if (command.source === "skill") Reflect.defineProperty(command, "template", { value: COMMAND_TEMPLATE });
    }
  }
  const list = (): Promise<unknown> => services("Command", "list", [], { atOnce });
  // Later plugins may still add skills. The call that has the list made gets it last, so a second waits first in line.
  services("Plugin", "init", [])
    .then(() => Promise.all([list(), list()]))
    .catch(String);
}
