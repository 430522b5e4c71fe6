import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { findPlaces, type LoadOptions, leaves, type Problem, realPath } from "@omo/config";
import { type Fields, readFields } from "./json-files.ts";

/** A folder whose files come from the user, or from the project. */
export interface Scope {
  owner: "user" | "project";
  /** The home folder, or a folder of the project. */
  folder: string;
  /** Its `.claude`, unless it has none. */
  claude?: string;
  openCode: readonly string[];
}

export interface Settings extends Scope {
  file: string;
  data: Fields;
}

/** The user's, then each folder from the project's root down to the working folder. */
export function findScopes(options: LoadOptions): { scopes: Scope[]; root: string; home: string } {
  const { home, env, root, folders, openCodeFolders } = findPlaces(options);
  const own = resolve(env.CLAUDE_CONFIG_DIR?.replace(/^~(?=$|[/\\])/, () => home) || join(home, ".claude"));
  const user: Scope = {
    owner: "user",
    folder: home,
    claude: existsSync(own) ? own : undefined,
    openCode: openCodeFolders,
  };
  const projects = folders
    .filter((folder) => folder.length >= root.length)
    .map((folder): Scope => {
      const claude = join(folder, ".claude");
      const counts = existsSync(claude) && realPath(claude) !== realPath(own);
      return { owner: "project", folder, claude: counts ? claude : undefined, openCode: [join(folder, ".opencode")] };
    });
  return { scopes: [user, ...projects], root, home };
}

/** Whether a project's path leads outside it. A repository of dotfiles does not open the home folder to a project. */
export function reachesOut(path: string, { root, home }: { root: string; home: string }): boolean {
  return leaves(root, path) || !leaves(root, home);
}

/** Low to high. */
export function readSettings(scopes: readonly Scope[], problems: Problem[]): Settings[] {
  return scopes.flatMap(({ claude, ...scope }) => {
    const names = scope.owner === "user" ? ["settings.json"] : ["settings.json", "settings.local.json"];
    const files = claude ? names.map((name) => join(claude, name)) : [];
    return files.map((file) => ({ ...scope, file, data: readFields(file, problems) }));
  });
}
