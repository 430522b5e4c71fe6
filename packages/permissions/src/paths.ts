import { lstatSync, readlinkSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

const MAX_LINKS = 40;
const DETOUR = /[\\/]\.{0,2}(?:[\\/]|$)/;

function orUndefined<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const statOf = (path: string): Stats | undefined => orUndefined(() => statSync(path, { throwIfNoEntry: false }));

/** Unlike `resolve` it keeps `..`, which after a link means the parent of the link's target. */
export const from = (folder: string, path: string): string => (isAbsolute(path) ? path : `${folder}${sep}${path}`);

/** Where a write would land, even if the file, its folders or a link's target are missing. */
export function realPath(path: string, links = 0): string {
  const real = statOf(path) && orUndefined(() => realpathSync.native(path));
  if (real || dirname(path) === path) return real ?? path;
  const folder = realPath(dirname(path), links);
  const entry = join(folder, basename(path));
  const target = links < MAX_LINKS ? orUndefined(() => readlinkSync(entry)) : undefined;
  return target === undefined ? entry : realPath(from(folder, target), links + 1);
}

/** `realPath` for the files of one call, where a glob may name thousands in a few folders. */
export function realPaths(): (path: string) => string {
  const folders = new Map<string, string>();
  return (path) => {
    const stats = orUndefined(() => lstatSync(path, { throwIfNoEntry: false }));
    // Only the file system knows how a name is spelled where letter case does not count.
    if (!stats?.isFile() || process.platform !== "linux") return realPath(path);
    const folder = dirname(path);
    const real = folders.get(folder) ?? realPath(folder);
    folders.set(folder, real);
    return join(real, basename(path));
  };
}

export const slashed = (path: string): string => path.replaceAll(sep, "/");

/** The way from a folder to a path in it, with forward slashes. Undefined for a path outside. */
export function within(folder: string, path: string): string | undefined {
  // `relative` is slow, and most paths are plainly inside.
  if (path.startsWith(folder + sep) && !DETOUR.test(path)) return slashed(path.slice(folder.length + 1));
  const route = slashed(relative(folder, path));
  return route === ".." || route.startsWith("../") || isAbsolute(route) ? undefined : route;
}

/** `.env`, `.env.local` and `prod.env`, but not the templates that projects commit. */
export function isEnvFile(path: string): boolean {
  if (!/\.env/i.test(path)) return false;
  const name = basename(path).toLowerCase();
  return /^\.env(\.|$)|\.env$/.test(name) && !/(^|\.)(example|sample|template|dist)(\.|$)/.test(name);
}
