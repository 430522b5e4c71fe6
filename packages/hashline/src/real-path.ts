import { readlink, realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { unlessMissing } from "./error-code.ts";

/** Where a write to the absolute `path` would land, even if the file, its folders or a link's target are missing. */
export async function realPath(path: string): Promise<string> {
  const real = await realpath(path).catch(unlessMissing);
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const folder = await realPath(dirname(path));
  const target = await readlink(path).catch(() => undefined);
  return target === undefined ? join(folder, basename(path)) : realPath(resolve(folder, target));
}
