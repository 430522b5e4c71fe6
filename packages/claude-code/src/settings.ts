import { existsSync } from "node:fs";
import { join } from "node:path";
import { claudeFolder, findPlaces, type LoadOptions, leaves, type Problem, realPath } from "@omo/config";
import { type Fields, readFields } from "./json-files.ts";

/** A folder whose files come from the user, or from the project. */
export interface Scope {
  owner: "user" | "project";
  /** The home folder, or a folder of the project. */
  folder: string;
  /** For a project, the folder that its files may point into without trust. */
  within?: string;
  /** Its `.claude`, unless it has none. */
  claude?: string;
  openCode: readonly string[];
}

export interface Settings extends Pick<Scope, "owner" | "folder"> {
  file: string;
  /** Set when they hold for this agent alone. */
  agent?: string;
  data: Fields;
}

/** The user's, then each folder from the project's root down to the working folder. */
export function findScopes(options: LoadOptions): { scopes: Scope[]; home: string } {
  const { home, env, root, folders, openCodeFolders } = findPlaces(options);
  const own = claudeFolder({ home, env });
  const user: Scope = {
    owner: "user",
    folder: home,
    claude: existsSync(own) ? own : undefined,
    openCode: openCodeFolders,
  };
  const rootHoldsHome = !leaves(root, home);
  const projects = folders
    .filter((folder) => folder.length >= root.length)
    .map((folder): Scope => {
      const claude = join(folder, ".claude");
      const counts = existsSync(claude) && realPath(claude) !== realPath(own);
      // A repository of dotfiles has the home folder as its root, which must not open that folder to a project.
      const within = rootHoldsHome ? folder : root;
      return {
        owner: "project",
        folder,
        within,
        claude: counts ? claude : undefined,
        openCode: [join(folder, ".opencode")],
      };
    });
  return { scopes: [user, ...projects], home };
}

/** Low to high. */
export function readSettings(scopes: readonly Scope[], problems: Problem[]): Settings[] {
  return scopes.flatMap(({ claude, ...scope }) => {
    const names = scope.owner === "user" ? ["settings.json"] : ["settings.json", "settings.local.json"];
    const files = claude ? names.map((name) => join(claude, name)) : [];
    return files.map((file) => ({ ...scope, file, data: readFields(file, problems) }));
  });
}
