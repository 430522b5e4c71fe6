import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { unlessMissing } from "./error-code.ts";

/** Where a write to the absolute `path` would land, even if the file, its folders or a link's target are missing. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    unlessMissing(error);
  }
  if (dirname(path) === path) return path;
  const folder = realPath(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPath(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
}
