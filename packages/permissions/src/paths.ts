import { readlinkSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { isInside } from "@omo/core";

const MAX_LINKS = 40;
const DETOUR = /[\\/]\.{0,2}(?:[\\/]|$)/;

export function orUndefined<Value>(look: () => Value): Value | undefined {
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

export const slashed = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/"));

/** `resolve` and `relative` are slow, and most paths need neither. */
export const resolved = (path: string): string =>
  sep === "/" && path[0] === "/" && !DETOUR.test(path) ? path : resolve(path);

/** The way from a folder to a path in it, with forward slashes. Undefined for a path outside. */
export function routeTo(path: string, folder: string): string | undefined {
  if (path.startsWith(folder + sep) && !DETOUR.test(path)) return slashed(path.slice(folder.length + 1));
  return isInside(path, folder) ? slashed(relative(folder, path)) : undefined;
}

export const ENV_HINT = /\.env/i;

/** `.env`, `.env.local` and `prod.env`, but not the templates that projects commit. */
export function isEnvFile(path: string): boolean {
  if (!ENV_HINT.test(path)) return false;
  const name = basename(path).toLowerCase();
  return /^\.env(\.|$)|\.env$/.test(name) && !/(^|\.)(example|sample|template|dist)(\.|$)/.test(name);
}
