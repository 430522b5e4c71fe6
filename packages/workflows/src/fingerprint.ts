import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import ignore, { type Ignore } from "ignore";

/** Far above a real project; it keeps a session in a home folder from reading the whole disk. */
const MAX_FILES = 200_000;
/** Files are looked at in turns this long, since a promise for each would cost several times as much. */
const PER_TURN = 256;
const PASSED_OVER = [".git", "node_modules"];
const RECORD = /\.(loop|plan|until)\.json$/;

/** A file may go, or be closed to the user, at any time. */
function unlessGone<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** Adds the `.gitignore` of the folder `prefix`, with each pattern rewritten to start from the top. */
function withRules(outer: Ignore | undefined, prefix: string, text: string): Ignore {
  const folder = `/${prefix.replace(/[\\*?[\]]/g, "\\$&")}`;
  const patterns = text.split(/^\uFEFF|\r?\n/).flatMap((line) => {
    const [, negation, pattern] = /^(!?)([^#].*)/.exec(line) ?? [];
    if (!pattern?.trim()) return [];
    return `${negation}${folder}${/\/[^ ]/.test(pattern) ? pattern.replace(/^\//, "") : `**/${pattern}`}`;
  });
  return ignore({ ignorecase: false, allowRelativePaths: true })
    .add(outer ?? [])
    .add(patterns);
}

function* filesIn(folder: string, prefix: string, outer?: Ignore): Generator<[folder: string, name: string]> {
  const entries = unlessGone(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  const hasRules = entries.some((entry) => entry.name === ".gitignore" && entry.isFile());
  const text = hasRules && unlessGone(() => readFileSync(join(folder, ".gitignore"), "utf8"));
  const rules = text ? withRules(outer, prefix, text) : outer;
  for (const entry of entries) {
    const path = `${prefix}${entry.name}${entry.isDirectory() ? "/" : ""}`;
    if (PASSED_OVER.includes(entry.name) || rules?.ignores(path)) continue;
    if (entry.isDirectory()) yield* filesIn(join(folder, entry.name), path, rules);
    else yield [folder, entry.name];
  }
}

/** Changes when a file that git would not ignore changes, by whatever tool. omo's own records in `except` do not count. */
export async function fingerprint(root: string, except: readonly string[]): Promise<string> {
  const own = except.map((folder) => resolve(folder));
  // A sum, because files come in no fixed order.
  let [files, sum] = [0, 0n];
  for (const [folder, name] of filesIn(resolve(root), "")) {
    const stats = !(own.includes(folder) && RECORD.test(name)) && unlessGone(() => lstatSync(folder + sep + name));
    if (!stats) continue;
    sum += BigInt(Math.round(stats.ctimeMs * 1000) + stats.size);
    if (++files >= MAX_FILES) break;
    if (files % PER_TURN === 0) await setImmediate();
  }
  return `${files}:${sum}`;
}
