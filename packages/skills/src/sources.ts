import { dirname, join, resolve } from "node:path";
import { claudeFolder, leaves, realPath } from "@omo/config";
import { isInside } from "@omo/core";

export interface Source {
  /** An absolute folder, or the URL of a catalogue. */
  path: string;
  /** False looks only in the folder and its direct subfolders. */
  recursive?: boolean;
  /** Selects the files, by their path from the folder. */
  glob?: string;
  /** Its skills load even when `enable` does not list them. */
  passesEnable?: boolean;
  /** Ids become `prefix:id`. */
  prefix?: string;
  /** Filled in for `${NAME}` in its skills and their servers. */
  variables?: Readonly<Record<string, string>>;
  /** It came with a project, so its servers, shell snippets and links out of the project need the user's trust. */
  project?: boolean;
  /** It is no fault when the folder does not exist. */
  optional?: boolean;
}

export interface Place {
  cwd: string;
  /** The project's top folder. */
  root: string;
  home: string;
  env: Readonly<Record<string, string | undefined>>;
}

export const isCatalogue = ({ path }: Source): boolean => /^https?:\/\//i.test(path);

/** From the project's top down to the working folder. */
function foldersDownTo(folder: string, root: string): string[] {
  const parent = dirname(folder);
  return parent === folder || leaves(root, parent) ? [folder] : [...foldersDownTo(parent, root), folder];
}

/** The folders that are searched without being configured, from low to high. */
export function usualSources(place: Place, { claude = true } = {}): Source[] {
  const { cwd, root, home, env } = place;
  const realHome = realPath(home);
  const folders = foldersDownTo(resolve(cwd), root).filter((folder) => realPath(folder) !== realHome);
  const openCode = [
    join(env.XDG_CONFIG_HOME || join(home, ".config"), "opencode"),
    ...(env.OPENCODE_CONFIG_DIR ? [resolve(env.OPENCODE_CONFIG_DIR)] : []),
  ];
  const families = [
    ...(claude ? [{ user: [claudeFolder(place)], name: ".claude", below: ["skills"] }] : []),
    { user: [join(home, ".agents")], name: ".agents", below: ["skills"] },
    { user: [...new Set(openCode)], name: ".opencode", below: ["skill", "skills"] },
    { user: [join(home, ".omo")], name: ".omo", below: ["skills"] },
  ];
  return families.flatMap(({ user, name, below }) =>
    [...user, ...folders.map((folder) => join(folder, name))].flatMap((folder, at) =>
      below.map((last): Source => ({ path: join(folder, last), project: at >= user.length, optional: true })),
    ),
  );
}

/** In a repository of dotfiles the top folder is home, and only what lies below the working folder is the project. */
const projectFolder = ({ cwd, root, home }: Place): string | undefined =>
  [root, cwd].find((folder) => leaves(folder, home));

/** Whether a path ends up in the project, once links are followed. */
export function inProject(path: string, place: Place): boolean {
  const folder = projectFolder(place);
  return folder !== undefined && !leaves(folder, path);
}

/** Whether the project decides what a path holds: it ends up there, or starts there and is led out by a link. */
export function throughProject(path: string, place: Place): boolean {
  const folder = projectFolder(place);
  return (
    folder !== undefined && ([folder, realPath(folder)].some((top) => isInside(path, top)) || !leaves(folder, path))
  );
}
