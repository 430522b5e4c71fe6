import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Target } from "@omo/core";
import manifest from "../../package.json" with { type: "json" };
import { readCodexConfig } from "../codex-config.ts";
import { HOOK_EVENTS, hookTable, SERVER_SETTINGS } from "../hook-table.ts";
import { MARKETPLACE, PICKER_MARKETPLACE, SERVER_NAME } from "../places.ts";
import { cannotStart } from "../way-back.ts";
import { passedVariables } from "./passed-variables.ts";

const NODE_LINKS = ["/opt/homebrew/bin/node", "/usr/local/bin/node", "/usr/bin/node"];
/** The pause lets Codex send the request that the failure answers. */
const LAUNCH = 'failure=$1; shift; OMO_CODEX_PID=$PPID "$@" || { printf "%s\\n" "$failure"; sleep 1; }';
const MARKETPLACE_FILE = ".agents/plugins/marketplace.json";
const SERVER_FILE = "plugin/.mcp.json";

/** A local marketplace with one plugin. */
export const marketplaceFolder = (home: string, name: string): string => join(home, name);
export const marketplaceFile = (home: string, name: string): string =>
  join(marketplaceFolder(home, name), MARKETPLACE_FILE);

const variablesFor = (home: string): string[] => passedVariables(readCodexConfig(join(home, "config.toml")));

/** Not the `node` on the PATH, which a project may pin to an old one. A package manager's link outlasts an upgrade. */
const nodeProgram = (): string =>
  NODE_LINKS.find((link) => existsSync(link) && realpathSync(link) === process.execPath) ?? process.execPath;

/**
 * At exit, Codex signals the server's process group and at once kills the process that it started. With a shell in that
 * place, the server has time to end its sessions. The shell also answers Codex when the server cannot.
 */
function serverCommand(bundle: string): string[] {
  const server = [nodeProgram(), join(bundle, "server.js")];
  if (process.platform === "win32") return server;
  const error = {
    code: -32603,
    message: cannotStart(`${server.join(" ")} failed; one of them may have moved`, bundle),
  };
  return ["/bin/sh", "-c", LAUNCH, "omo", JSON.stringify({ jsonrpc: "2.0", id: 0, error }), ...server];
}

/** It only makes `$omo:<name>` appear in Codex's picker. The prompt hook does the work. */
function hiddenSkill({ name, description }: Target): [file: string, text: string][] {
  const skill = `---\nname: ${name}\ndescription: ${JSON.stringify(description || name)}\n---\nThe omo plugin handles this.\n`;
  return [
    [`plugin/skills/${name}/SKILL.md`, skill],
    [`plugin/skills/${name}/agents/openai.yaml`, "policy:\n  allow_implicit_invocation: false\n"],
  ];
}

function writeMarketplace(home: string, name: string, parts: object, contents: Record<string, string | object>): void {
  const files = {
    [MARKETPLACE_FILE]: { name, plugins: [{ name: "omo", source: { source: "local", path: "./plugin" } }] },
    "plugin/.codex-plugin/plugin.json": { name: "omo", version: manifest.version, ...parts },
    ...contents,
  };
  rmSync(join(marketplaceFolder(home, name), "plugin"), { recursive: true, force: true });
  for (const [path, content] of Object.entries(files)) {
    const file = join(marketplaceFolder(home, name), path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

/**
 * Before every hook, Codex reads each file of the hook's plugin to check its trust. So the program stays outside, in
 * `packageFolder`, and the picker's entries, which run nothing, are a plugin of their own.
 */
export function writePlugins(
  home: string,
  packageFolder: string,
  mentions: readonly Target[],
  variables: readonly string[],
): void {
  const [command, ...args] = serverCommand(join(packageFolder, "dist"));
  const server = {
    ...SERVER_SETTINGS,
    command,
    args,
    env_vars: [...new Set([...variablesFor(home), ...variables])],
  };
  writeMarketplace(
    home,
    MARKETPLACE,
    { mcpServers: "./.mcp.json", hooks: "./hooks/hooks.json" },
    {
      [SERVER_FILE]: { mcpServers: { [SERVER_NAME]: server } },
      "plugin/hooks/hooks.json": { hooks: hookTable(HOOK_EVENTS) },
    },
  );
  const skills = mentions.filter(({ name }) => /^[\w-]+$/.test(name)).flatMap(hiddenSkill);
  writeMarketplace(home, PICKER_MARKETPLACE, { skills: "./skills/" }, Object.fromEntries(skills));
}

/** Whether the installed plugin passes on the variables that the config now needs. */
export function passesVariables(home: string): boolean {
  const file = join(marketplaceFolder(home, MARKETPLACE), SERVER_FILE);
  const passed = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).mcpServers[SERVER_NAME].env_vars : [];
  return variablesFor(home).every((name) => passed.includes(name));
}
