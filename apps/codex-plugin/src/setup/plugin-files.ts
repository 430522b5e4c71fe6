import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Agent } from "@omo/core";
import manifest from "../../package.json" with { type: "json" };
import { readCodexConfig } from "../codex-config.ts";
import { HOOK_EVENTS, hookTable, SERVER_SETTINGS } from "../hook-table.ts";
import { bundleFolder, codexHome, MARKETPLACE, SERVER_NAME } from "../places.ts";
import { passedVariables } from "./passed-variables.ts";

const NODE_LINKS = ["/opt/homebrew/bin/node", "/usr/local/bin/node", "/usr/bin/node"];

/** A local marketplace with one plugin, and the program that the plugin runs. */
export const installFolder = (): string => join(codexHome(), "omo");
export const marketplaceFile = (): string => join(installFolder(), ".agents", "plugins", "marketplace.json");

/** Not the `node` on the PATH, which a project may pin to an old one. A package manager's link outlasts an upgrade. */
const nodeProgram = (): string =>
  NODE_LINKS.find((link) => existsSync(link) && realpathSync(link) === process.execPath) ?? process.execPath;

/** Codex hashes a plugin's folder for every hook, so the program lies beside it, pinned by the hash in its path. */
export function programFolder(): string {
  const hash = createHash("sha256");
  for (const name of readdirSync(bundleFolder()).sort()) hash.update(readFileSync(join(bundleFolder(), name)));
  return join(installFolder(), "program", hash.digest("hex").slice(0, 16));
}

/** It only makes `$omo:<name>` appear in Codex's picker. The prompt hook does the work. */
function mention(name: string, description: string): Record<string, string> {
  return {
    [`plugin/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\nomo has acted on this mention.\n`,
    [`plugin/skills/${name}/agents/openai.yaml`]: "policy:\n  allow_implicit_invocation: false\n",
  };
}

function pluginFiles(program: string, agents: readonly Agent[]): Record<string, string | object> {
  const server = {
    ...SERVER_SETTINGS,
    command: nodeProgram(),
    args: [join(program, "server.js")],
    env_vars: passedVariables(readCodexConfig()),
  };
  const named = agents.filter(({ name }) => /^[\w-]+$/.test(name));
  return {
    ".agents/plugins/marketplace.json": {
      name: MARKETPLACE,
      plugins: [{ name: "omo", source: { source: "local", path: "./plugin" } }],
    },
    "plugin/.codex-plugin/plugin.json": {
      name: "omo",
      version: manifest.version,
      skills: "./skills/",
      mcpServers: "./.mcp.json",
      hooks: "./hooks/hooks.json",
    },
    "plugin/.mcp.json": { mcpServers: { [SERVER_NAME]: server } },
    "plugin/hooks/hooks.json": { hooks: hookTable(HOOK_EVENTS) },
    ...Object.assign({}, ...named.map(({ name, description }) => mention(name, description))),
    ...mention("agent", "Switch to the omo agent whose name follows"),
  };
}

/** A copy, because the package itself may lie in a cache that npm clears. */
export function writePlugin(agents: readonly Agent[]): void {
  const program = programFolder();
  if (program !== bundleFolder()) cpSync(bundleFolder(), program, { recursive: true });
  rmSync(join(installFolder(), "plugin"), { recursive: true, force: true });
  for (const [name, content] of Object.entries(pluginFiles(program, agents))) {
    const file = join(installFolder(), name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

/** Whether the installed plugin runs this build, and passes on the variables that the config now needs. */
export function isUpToDate(): boolean {
  const file = join(installFolder(), "plugin", ".mcp.json");
  const { args, env_vars: passed } = existsSync(file)
    ? JSON.parse(readFileSync(file, "utf8")).mcpServers[SERVER_NAME]
    : {};
  return (
    args?.[0] === join(programFolder(), "server.js") &&
    passedVariables(readCodexConfig()).every((name) => passed.includes(name))
  );
}

/** Once Codex has taken the new plugin. */
export function removeOldPrograms(): void {
  const current = programFolder();
  for (const name of readdirSync(dirname(current))) {
    const folder = join(dirname(current), name);
    if (folder !== current) rmSync(folder, { recursive: true, force: true });
  }
}
