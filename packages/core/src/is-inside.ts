import { isAbsolute, relative, sep } from "node:path";

/** A folder counts as inside itself. */
export function isInside(path: string, folder: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}
