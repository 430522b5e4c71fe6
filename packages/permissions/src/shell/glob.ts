import picomatch from "picomatch";
import type { List, Listing } from "../listings.ts";
import { from, statOf } from "../paths.ts";

const MAX_MATCHES = 10_000;

export const escapeGlob = (text: string): string => text.replace(/[\\*?[\](){}!+@|]/g, "\\$&");
export const unescapeGlob = (pattern: string): string => pattern.replace(/\\(.)/gs, "$1");
export const isGlob = (pattern: string): boolean => /[*?[]/.test(pattern.replace(/\\./gs, ""));

/** Tests a file's name against one segment of a glob. */
export const nameMatcher = (segment: string, dot: boolean): ((name: string) => boolean) =>
  picomatch(segment || "/", { dot, posix: true, nonegate: true, noextglob: true });

const namesIn = ({ folders, files, links }: Listing): string[] => folders.concat(files, links);

/** What the shell would put in place of a pattern. Undefined when there is too much to judge. */
export function expandGlob(pattern: string, cwd: string, list: List): string[] | undefined {
  let found = [""];
  for (const [index, segment] of pattern.split("/").entries()) {
    const folders = index === 0 ? found : found.map((path) => `${path}/`);
    const accepts = isGlob(segment) ? nameMatcher(segment, false) : undefined;
    found = [];
    for (const folder of folders) {
      const names = accepts
        ? namesIn(list(from(cwd, folder))).filter((name) => accepts(name))
        : [unescapeGlob(segment)];
      if (found.length + names.length > MAX_MATCHES) return undefined;
      found.push(...names.sort().map((name) => folder + name));
    }
  }
  const existing = isGlob(pattern.split("/").at(-1) ?? "") ? found : found.filter((path) => statOf(from(cwd, path)));
  return existing.length > 0 ? existing : [unescapeGlob(pattern)];
}
