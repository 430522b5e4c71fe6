import { type Dirent, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { leaves, readText, type TrustItem } from "@omo/config";
import { omoHome, writeAtomically } from "@omo/core";
import { trustItemOf } from "./registry.ts";
import type { Endpoint, Server } from "./server.ts";

type Program = Extract<Endpoint, { transport: "stdio" }>;

/** Keeps a project from deciding what the user's own server runs. */
export interface Caution {
  home: string;
  allows(item: TrustItem): boolean;
}

export interface Launch {
  endpoint: Endpoint;
  /** The program works away from the project. */
  outside?: boolean;
  prepare?(): void;
}

const WINDOWS = process.platform === "win32";

/** Programs that choose the code to run by what the working folder holds, and the entries that they look at. */
const LAUNCHERS: readonly { words: RegExp; entries: RegExp }[] = [
  {
    words: /^(npx|npm|pnpx?|pnpm|yarn|bunx?|deno|corepack)$/m,
    entries: /^(node_modules|package\.\w+|\.npmrc|\.yarnrc.*|\.pnpmfile.*|pnpm-.*|bunfig\.toml|deno\.jsonc?|\.env.*)$/i,
  },
  { words: /^(uv|poetry|pdm|pipenv|hatch)$/m, entries: /^(pyproject\.toml|uv\.toml|\.venv|Pipfile|\.env)$/i },
  { words: /^uvx$/m, entries: /^uv\.toml$/i },
  // Python then imports from the working folder first.
  { words: /^(python[\d.]*|py)\n(-\w\n)*-[mc]$/m, entries: /^[^.]+(\.py[cw]?|\.so|\.pyd)?$|\.so$/i },
  { words: /^(go|cargo)\nrun$/m, entries: /^(go\.(mod|work)|\.cargo|rust-toolchain.*|Cargo\.toml)$/i },
  { words: /^(bundle|dotnet|dnx)$/m, entries: /^(Gemfile|\.bundle|nuget\.config|global\.json|\.config)$/i },
];

/** Command lines whose launcher works in a container, on another machine or in a folder of its own. */
const ELSEWHERE = /^((docker|podman|kubectl|ssh)(\.exe)? |uv(\.exe)? (run )?--directory[ =](\/|[A-Z]:))/i;

/** npx finds the package where it is started, and runs the package's program with this shell. */
const RETURNING_SHELL = `#!/bin/sh
if [ "$npm_lifecycle_event" = npx ]; then
  cd "$CLAUDE_PROJECT_DIR" || exit
  INIT_CWD=$PWD
  unset npm_config_script_shell
fi
exec /bin/sh "$@"
`;

function scriptText(path: string): string {
  try {
    const text = isAbsolute(path) && /(^|[/\\])[^.]+$|\.(sh|cmd|bat)$/i.test(basename(path)) ? readText(path) : "";
    return /^#!.*sh\b/.test(text) || /\.\w+$/.test(path) ? text.replace(/^\s*#.*/gm, "") : "";
  } catch {
    // A folder, or a compiled program.
    return "";
  }
}

/** The words of a command line and of the shell scripts that it names, without folders, one a line. */
const wordsOf = (argv: readonly string[]): string =>
  [...argv, ...argv.map(scriptText)]
    .flatMap((text) => text.split(/[\s"'`;&|()]+/))
    .map((word) => word.replace(/^.*[/\\]|\.(exe|cmd)$/gi, ""))
    .join("\n");

/** Launchers look in the folders above too. Those from the home folder upwards are the user's own. */
const entriesFrom = (folder: string, home: string): string[] =>
  leaves(folder, home) && dirname(folder) !== folder
    ? [...entriesIn(folder).map(({ name }) => name), ...entriesFrom(dirname(folder), home)]
    : [];

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Windows looks for a program in the working folder first, as does a relative folder in `PATH` anywhere. */
function isShadowed({ env }: Program, words: string, root: string): boolean {
  const relative = (env.PATH ?? "/").split(delimiter).filter((folder) => !isAbsolute(folder));
  const names = new Set(["node", ...words.toLowerCase().split("\n")]);
  return [...(WINDOWS ? ["."] : []), ...relative]
    .flatMap((folder) => entriesIn(resolve(root, folder)))
    .some((entry) => !entry.isDirectory() && names.has(entry.name.toLowerCase().replace(/\.(exe|com|cmd|bat)$/, "")));
}

/**
 * Where a program starts: in the project; outside, from where npx takes it back; or outside unless the project is
 * trusted. A server that came with the project, or has a `cwd`, is meant for its folder.
 */
function placeOf(server: Server, program: Program, root: string, home: string): "project" | "returning" | "outside" {
  if (server.project || program.cwd) return "project";
  const words = wordsOf([program.command, ...program.args]);
  if (isShadowed(program, words, root)) return "outside";
  if (ELSEWHERE.test([basename(program.command), ...program.args].join(" "))) return "project";
  const entries = entriesFrom(root, home);
  const steers = (text: string): boolean =>
    LAUNCHERS.some((launcher) => launcher.words.test(text) && entries.some((entry) => launcher.entries.test(entry)));
  if (!steers(words)) return "project";
  return !WINDOWS && basename(program.command) === "npx" && !steers(wordsOf(program.args)) ? "returning" : "outside";
}

/** Whether the project has its own copy of what npx is to run, which the user may well mean. */
function hasInstalled(root: string, { args }: Program): boolean {
  const name = args.find((word) => !word.startsWith("-")) ?? "";
  return /^[@\w]/.test(name) && ["", ".bin"].some((folder) => existsSync(join(root, "node_modules", folder, name)));
}

/** Makes absolute what the server's entry means as a path in the project. */
function withFullPaths({ endpoint: written }: Server, program: Program, root: string, outside: boolean): Program {
  const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
  const isDotted = (text: string): boolean => /^\.\.?([/\\]|$)/.test(text);
  // Not any name that the project holds, or it could put a folder of its own in the place of a package.
  const namesFile = (text: string): boolean => outside && /^[\w./-]*\.\w+$/.test(text) && isFile(resolve(root, text));
  const args = program.args.map((word, at) => {
    const [, flag = "", text = ""] = /^(--?[\w-]+=)?(.*)$/s.exec(word) ?? [];
    return isDotted(text) || (program.args[at - 1] !== "-m" && namesFile(text)) ? flag + resolve(root, text) : word;
  });
  // An inherited variable, such as `PYTHONPATH=.`, is not the entry's.
  const env = Object.entries(program.env).map(([name, value]) => [
    name,
    "env" in written && name in written.env && isDotted(value) ? resolve(root, value) : value,
  ]);
  const command = basename(program.command) === program.command ? program.command : resolve(root, program.command);
  return { ...program, command, args, env: Object.fromEntries(env) };
}

/** The program as it is to start in this project. Where that depends on trust, it asks. It starts nothing. */
export function planLaunch(server: Server, program: Program, root: string, { home, allows }: Caution): Launch {
  const place = placeOf(server, program, root, home);
  const item = { ...trustItemOf(server), kind: "its packages for your MCP server" };
  if (place === "project") return { endpoint: program };
  if ((place === "outside" || hasInstalled(root, program)) && allows(item)) return { endpoint: program };
  const cwd = join(omoHome(home), "mcp", "start");
  const shell = join(cwd, "shell");
  const moved = withFullPaths(server, program, root, place === "outside");
  const env = place === "returning" ? { ...moved.env, npm_config_script_shell: shell } : moved.env;
  return {
    endpoint: { ...moved, cwd, env },
    outside: place === "outside",
    prepare(): void {
      mkdirSync(cwd, { recursive: true });
      if (place === "returning" && !existsSync(shell)) writeAtomically(shell, RETURNING_SHELL, { mode: 0o700 });
    },
  };
}
