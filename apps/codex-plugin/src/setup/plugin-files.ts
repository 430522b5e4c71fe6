import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Target } from "@omo/core";
import manifest from "../../package.json" with { type: "json" };
import { readCodexConfig } from "../codex-config.ts";
import { HOOK_EVENTS, hookTable, SERVER_SETTINGS } from "../hook-table.ts";
import { bundleFolder, MARKETPLACE, SERVER_NAME } from "../places.ts";
import { passedVariables } from "./passed-variables.ts";

const NODE_LINKS = ["/opt/homebrew/bin/node", "/usr/local/bin/node", "/usr/bin/node"];
const SERVER_FILE = "plugin/.mcp.json";

/** A local marketplace with one plugin. */
export const marketplaceFolder = (home: string): string => join(home, "omo");
export const marketplaceFile = (home: string): string =>
  join(marketplaceFolder(home), ".agents/plugins/marketplace.json");

const variablesFor = (home: string): string[] => passedVariables(readCodexConfig(join(home, "config.toml")));

/** Not the `node` on the PATH, which a project may pin to an old one. A package manager's link outlasts an upgrade. */
const nodeProgram = (): string =>
  NODE_LINKS.find((link) => existsSync(link) && realpathSync(link) === process.execPath) ?? process.execPath;

/** It only makes `$omo:<name>` appear in Codex's picker. The prompt hook does the work. */
function hiddenSkill({ name, description }: Target): [file: string, text: string][] {
  const skill = `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\nThe omo plugin handles this.\n`;
  return [
    [`plugin/skills/${name}/SKILL.md`, skill],
    [`plugin/skills/${name}/agents/openai.yaml`, "policy:\n  allow_implicit_invocation: false\n"],
  ];
}

/** Codex hashes a plugin's folder for every hook, so the program stays outside it, in `packageFolder`. */
export function writePlugin(
  home: string,
  packageFolder: string,
  mentions: readonly Target[],
  variables: readonly string[],
): void {
  const args = [join(packageFolder, "dist", "server.js")];
  const server = {
    ...SERVER_SETTINGS,
    command: nodeProgram(),
    args,
    env_vars: [...new Set([...variablesFor(home), ...variables])],
  };
  const files = {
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
    [SERVER_FILE]: { mcpServers: { [SERVER_NAME]: server } },
    "plugin/hooks/hooks.json": { hooks: hookTable(HOOK_EVENTS) },
    ...Object.fromEntries(mentions.filter(({ name }) => /^[\w-]+$/.test(name)).flatMap(hiddenSkill)),
  };
  rmSync(join(marketplaceFolder(home), "plugin"), { recursive: true, force: true });
  for (const [name, content] of Object.entries(files)) {
    const file = join(marketplaceFolder(home), name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

/** Whether the installed plugin runs this build, and passes on the variables that the config now needs. */
export function isUpToDate(home: string): boolean {
  const file = join(marketplaceFolder(home), SERVER_FILE);
  if (!existsSync(file)) return false;
  const {
    args: [script],
    env_vars: passed,
  } = JSON.parse(readFileSync(file, "utf8")).mcpServers[SERVER_NAME];
  // The entry names the other parts of the bundle by their hashes.
  const sameBuild = existsSync(script) && readFileSync(script).equals(readFileSync(join(bundleFolder(), "server.js")));
  return sameBuild && variablesFor(home).every((name) => passed.includes(name));
}
