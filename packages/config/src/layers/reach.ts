import { leaves, type Places, realPath } from "../paths.ts";
import type { Trust } from "../trust.ts";
import type { Scope } from "./layer.ts";

/** What decides how far a project's files may reach. */
export interface Reach {
  places: Places;
  trust: Trust;
}

/** Whether a file may point at a path: the user's always, a project's within the project or once trusted. */
export function mayReach(path: string, from: Scope & { file: string }, kind: string, reach: Reach): boolean {
  if (from.owner === "user") return true;
  const { root, home } = reach.places;
  // A repository of dotfiles has the home folder as its root, which must not open that folder to the projects in it.
  const holds = (folder: string): boolean => !leaves(folder, path) && (leaves(folder, home) || leaves(home, path));
  if (holds(root) || holds(from.folder)) return true;
  return reach.trust.allows({ kind, file: from.file, runs: [realPath(path)] });
}
