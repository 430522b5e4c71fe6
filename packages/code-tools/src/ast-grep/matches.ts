import { devNull } from "node:os";
import { resolve } from "node:path";
import { inBatches } from "@omo/core";
import { startProcess } from "@omo/core/process";
import { type Confine, findProgram, type Machine, unconfined } from "../programs.ts";
import type { Rewrite } from "../rewrite.ts";
import { exactTextOf, type Splice, spliced } from "../source-text.ts";

export interface PatternQuery {
  pattern: string;
  lang: string;
  /** Absolute. */
  paths: readonly string[];
  globs?: readonly string[];
  context?: number;
  rewrite?: string;
}

export interface MatchOptions extends Machine {
  cwd: string;
  limit: number;
  mayShow?(path: string): boolean;
  confine?: Confine;
  signal?: AbortSignal;
}

/** As ast-grep prints it. Lines count from 0. */
export interface Match {
  file: string;
  text: string;
  /** The whole lines of the match, with their context. */
  lines: string;
  range: { byteOffset: { start: number; end: number }; start: { line: number } };
  replacement?: string;
  replacementOffsets?: { start: number; end: number };
}

export interface Matches {
  matches: Match[];
  /** It stopped at the limit. */
  more: boolean;
  warnings: string;
}

export const AST_GREP_MISSING =
  "ast-grep is not installed. Install: npm install -g @ast-grep/cli (or brew install ast-grep)";
const TIMEOUT_MS = 120_000;

/** Its short name, `sg`, is another program on Linux. */
export const findAstGrep = (machine: Machine): string | undefined => findProgram("ast-grep", "program", machine);

function argumentsOf({ pattern, lang, paths, globs = [], context, rewrite }: PatternQuery): string[] {
  return [
    "run",
    // A project's sgconfig.yml can name native libraries to load.
    `--config=${devNull}`,
    "--json=stream",
    `--pattern=${pattern}`,
    `--lang=${lang}`,
    ...(rewrite === undefined ? [] : [`--rewrite=${rewrite}`]),
    ...(context ? [`--context=${context}`] : []),
    ...globs.map((glob) => `--globs=${glob}`),
    "--",
    ...paths,
  ];
}

function firstSights(): (match: Match) => boolean {
  const seen = new Set<string>();
  return ({ file, range: { byteOffset } }) =>
    seen.size < seen.add(`${byteOffset.start} ${byteOffset.end} ${file}`).size;
}

/** Runs ast-grep, which writes nothing. Matches come in the order of their files, and of their place in each. */
export async function findMatches(query: PatternQuery, options: MatchOptions): Promise<Matches> {
  const { cwd, env, limit, mayShow, confine = unconfined, signal } = options;
  const program = findAstGrep(options);
  if (!program) throw new Error(AST_GREP_MISSING);
  signal?.throwIfAborted();
  const { child, ended, stop } = startProcess(confine([program, ...argumentsOf(query)]), { cwd, env });
  child.stdin.end();
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr = (stderr + text).slice(0, 2000);
  });
  const timer = setTimeout(stop, TIMEOUT_MS);
  signal?.addEventListener("abort", stop);
  const matches: Match[] = [];
  // ast-grep reports a file once for each path that covers it.
  const isNew = firstSights();
  try {
    let rest = "";
    // Not `readline`, which in some versions also breaks at U+2028.
    for await (const piece of child.stdout.setEncoding("utf8")) {
      const lines = (piece as string).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      for (const line of lines) {
        const { file, text, lines: around, range, replacement, replacementOffsets }: Match = JSON.parse(line);
        const match = { file: resolve(cwd, file), text, lines: around, range, replacement, replacementOffsets };
        if (isNew(match) && (mayShow?.(match.file) ?? true)) matches.push(match);
      }
      if (matches.length > limit) break;
    }
    const more = matches.length > limit;
    const { code, error } = more ? { code: 0, error: undefined } : await ended;
    const warnings = stderr.replace(/^.*postinstall.*\n/gm, "").trim();
    if (error) throw error;
    if (code === null) throw new Error("ast-grep was interrupted, or ran for over two minutes. Narrow the search.");
    // It exits with 1 when nothing matches.
    if (code > 1 || (code === 1 && warnings && !warnings.startsWith("Warning")))
      throw new Error(`ast-grep failed: ${warnings}`);
    const byPlace = (
      { file: a, range: { byteOffset: x } }: Match,
      { file: b, range: { byteOffset: y } }: Match,
    ): number => (a === b ? x.start - y.start || y.end - x.end : a < b ? -1 : 1);
    return { matches: matches.sort(byPlace).slice(0, limit), more, warnings: more ? "" : warnings };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
    void stop();
  }
}

export function matchesByFile(matches: readonly Match[]): Map<string, Match[]> {
  const byFile = new Map<string, Match[]>();
  for (const match of matches) byFile.get(match.file)?.push(match) ?? byFile.set(match.file, [match]);
  return byFile;
}

/** Of nested matches only the outer one is replaced, as ast-grep itself does. `nested` counts the others. */
export async function planReplace(
  matches: readonly Match[],
  read: (path: string) => Promise<Uint8Array>,
): Promise<{ rewrites: Rewrite[]; nested: number }> {
  let nested = 0;
  const rewrites = await inBatches([...matchesByFile(matches)], async ([path, found]): Promise<Rewrite> => {
    const bytes = Buffer.from(await read(path));
    const before = exactTextOf(bytes, path);
    const splices: Splice[] = [];
    let [byte, unit] = [0, 0];
    const advance = (to: number): number => {
      unit += bytes.toString("utf8", byte, to).length;
      byte = to;
      return unit;
    };
    for (const { range, text, replacement = "", replacementOffsets: span = range.byteOffset } of found) {
      if (bytes.toString("utf8", range.byteOffset.start, range.byteOffset.end) !== text)
        throw new Error(`Nothing was changed: ${path} changed in the meantime. Try again.`);
      if (span.start < byte) nested++;
      else splices.push({ start: advance(span.start), end: advance(span.end), text: replacement });
    }
    return { path, before, after: spliced(before, splices), edits: splices.length };
  });
  return { rewrites, nested };
}
