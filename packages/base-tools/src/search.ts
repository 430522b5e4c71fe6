import { statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import picomatch from "picomatch";
import { ripgrep } from "./ripgrep.ts";

const MAX_COLUMNS = 400;
const MAX_FILES_SEEN = 200_000;
export const CUT_MARK = " [... omitted end of long line]";

/** Where to look: an absolute path, and a glob from there. */
export interface Area {
  path: string;
  glob?: string;
}

export interface SearchOptions {
  limit: number;
  signal?: AbortSignal;
  /** Files that fail this are left out, without a trace. */
  mayShow?(path: string): boolean;
}

export interface Line {
  number: number;
  text: string;
}

/** A glob's fixed start becomes the folder, so that permissions see where a search really goes. */
export function areaOf(folder: string, glob?: string): Area {
  if (!glob) return { path: folder };
  const { base, glob: rest, negated, isGlob } = picomatch.scan(glob, { unescape: true });
  if (!glob.includes("/")) return { path: folder, glob: negated ? `!**/${glob.slice(1)}` : `**/${glob}` };
  // `app/[id]/page.tsx` is a path, though it looks like a glob.
  const whole = resolve(folder, glob);
  if (!isGlob || statSync(whole, { throwIfNoEntry: false })) return { path: whole };
  return negated
    ? { path: folder, glob }
    : { path: resolve(folder, base || (isAbsolute(glob) ? "/" : "")), glob: rest };
}

export const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** ripgrep's own `--glob` would bring ignored files back, so the glob is applied to what it finds. */
function scope({ path, glob }: Area): { cwd: string; args: string[]; locate(name: string): string | undefined } {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isDirectory() && !found?.isFile()) throw new Error(`There is no file or folder at ${path}.`);
  if (found.isFile()) return { cwd: dirname(path), args: ["--", `./${basename(path)}`], locate: () => path };
  const accepts = glob ? picomatch(glob, { dot: true }) : (): boolean => true;
  const ending = /^[^!{(]*?(\*\.(?:\w+|\{[\w,]+\}))$/.exec(glob ?? "")?.[1];
  return {
    cwd: path,
    args: [...(ending ? [`--type-add=wanted:${ending}`, "--type=wanted"] : []), "--path-separator=/", "--", "."],
    locate: (name) => (accepts(name.slice("./".length)) ? join(path, name) : undefined),
  };
}

/** The first `limit` files in order of path. `more` says that there are others. */
export async function findFiles(
  area: Area,
  { limit, signal, mayShow }: SearchOptions,
): Promise<{ files: string[]; more: boolean }> {
  const { cwd, args, locate } = scope(area);
  const all: string[] = [];
  const take = ([, name = ""]: RegExpExecArray): boolean => {
    const path = locate(name);
    return !path || all.push(path) < MAX_FILES_SEEN;
  };
  const complete = await ripgrep(["--files", ...args], { cwd, signal, record: /([^\0]*)\0/y, take });
  const files: string[] = [];
  for (const path of all.sort()) {
    if (mayShow?.(path) === false) continue;
    if (files.length === limit) return { files, more: true };
    files.push(path);
  }
  return { files, more: !complete };
}

export interface TextQuery {
  pattern: string;
  /** Lines to show on each side of a match. */
  context?: number;
}

/** At most `limit` lines, by file in order of path. */
export async function findText(
  { pattern, context = 0 }: TextQuery,
  area: Area,
  { limit, signal, mayShow }: SearchOptions,
): Promise<{ files: [path: string, lines: Line[]][]; more: boolean }> {
  const { cwd, args, locate } = scope(area);
  const byName = new Map<string, [string, Line[]] | undefined>();
  let count = 0;

  function take([, name, number, text = ""]: RegExpExecArray): boolean {
    if (name === undefined) return true;
    if (!byName.has(name)) {
      const path = locate(name);
      byName.set(name, path && mayShow?.(path) !== false ? [path, []] : undefined);
    }
    const lines = byName.get(name)?.[1];
    if (lines && ++count <= limit) lines.push({ number: Number(number), text: text.replace(/\r$/, "") });
    return count <= limit;
  }

  const format = ["--line-number", "--with-filename", "--no-heading", "--no-context-separator", "--crlf"];
  const long = [`--max-columns=${MAX_COLUMNS}`, "--max-columns-preview"];
  // `auto` falls back to PCRE2 for look-around and back-references.
  const query = ["--engine=auto", `--context=${context}`, `--regexp=${pattern}`];
  // The other kind of record is a remark about a binary file.
  const record = /[^\0\n]*binary file[^\0\n]*\n|([^\0]*)\0(\d+)[:-]([^\n]*)\n/y;
  const complete = await ripgrep([...format, ...long, ...query, ...args], { cwd, signal, record, take });
  const files = [...byName.values()].filter((file): file is [string, Line[]] => Boolean(file?.[1].length));
  return { files: files.sort(([a], [b]) => (a < b ? -1 : 1)), more: !complete };
}
