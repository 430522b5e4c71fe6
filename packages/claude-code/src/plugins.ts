import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isRecord, leaves, type Problem } from "@omo/config";
import { type Hook, parseHooks } from "./hooks/definitions.ts";
import { type Fields, fieldsOf, readFields } from "./json-files.ts";

export interface Installed {
  /** `name@marketplace` */
  id: string;
  name: string;
  root: string;
  /** Where it may keep what outlives an update. */
  dataFolder: string;
  listedIn: string;
}

export interface Plugin {
  /** Goes before each of its items, as in `name:item`. */
  name: string;
  root: string;
  /** `CLAUDE_PLUGIN_ROOT` and `CLAUDE_PLUGIN_DATA`. */
  variables: Readonly<Record<string, string>>;
  /** Folders or single files. */
  commands: string[];
  agents: string[];
  skillFolders: string[];
  hooks: Hook[];
  /** `servers` is set when the manifest holds them itself. */
  mcp: { file: string; servers?: Fields }[];
}

/** The plugins that Claude Code has installed for the user, or for this project. */
export function findInstalled(claude: string, cwd: string, problems: Problem[]): Installed[] {
  const listedIn = join(claude, "plugins", "installed_plugins.json");
  return Object.entries(fieldsOf(readFields(listedIn, problems).plugins)).flatMap(([id, value]) => {
    // Version 1 has one record for a plugin, and version 2 one for each scope.
    const records = [value].flat().map(fieldsOf);
    const here = records.find(({ projectPath }) => typeof projectPath === "string" && !leaves(projectPath, cwd));
    const { installPath } = here ?? records.find(({ projectPath, scope }) => !projectPath || scope === "user") ?? {};
    if (typeof installPath !== "string") return [];
    const dataFolder = join(claude, "plugins", "data", id.replace(/[^\w-]/g, "-"));
    return { id, name: id.replace(/(?<=.)@[^@]*$/, ""), root: resolve(claude, installPath), dataFolder, listedIn };
  });
}

export function readPlugin({ id, root, dataFolder, listedIn, ...known }: Installed, problems: Problem[]): Plugin[] {
  if (!existsSync(root)) {
    problems.push({ kind: "notice", file: listedIn, key: id, message: `${root} is missing. Install it again.` });
    return [];
  }
  const file = join(root, ".claude-plugin", "plugin.json");
  const manifest = readFields(file, problems);
  const variables = { CLAUDE_PLUGIN_ROOT: root, CLAUDE_PLUGIN_DATA: dataFolder };
  const inline = (key: string): Fields[] => [manifest[key]].flat().filter(isRecord);

  function paths(key: string, usual: string): string[] {
    const named = [manifest[key]]
      .flat()
      .filter((path) => typeof path === "string")
      .map((path) => resolve(root, path.replace(/^\$\{CLAUDE_PLUGIN_ROOT}/, ".")));
    for (const path of named.filter((each) => !existsSync(each))) {
      problems.push({ kind: "invalid", file, key, message: `${path} does not exist.` });
    }
    return [...new Set([join(root, usual), ...named])].filter((path) => existsSync(path));
  }

  const hookTables = [
    ...paths("hooks", "hooks/hooks.json").map((path) => ({ file: path, data: readFields(path, problems) })),
    ...inline("hooks").map((data) => ({ file, data })),
  ];
  return [
    {
      name: typeof manifest.name === "string" && manifest.name ? manifest.name : known.name,
      root,
      variables,
      commands: paths("commands", "commands"),
      agents: paths("agents", "agents"),
      skillFolders: paths("skills", "skills"),
      hooks: hookTables.flatMap(({ file: from, data: { description: _, hooks, ...events } }) =>
        parseHooks(hooks ?? events, { file: from, variables }, problems),
      ),
      mcp: [
        ...paths("mcpServers", ".mcp.json").map((path) => ({ file: path })),
        ...inline("mcpServers").map((servers) => ({ file, servers })),
      ],
    },
  ];
}
