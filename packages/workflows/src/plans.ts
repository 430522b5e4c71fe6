import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { type PlanProgress, planProgress } from "./plan.ts";

export interface Plan extends PlanProgress {
  name: string;
  /** From the project root, with forward slashes. */
  path: string;
}

export const PLANS = ".omo/plans";
const FOLDERS = [PLANS, ".sisyphus/plans"];
const MAX_BYTES = 5_000_000;

const nameOf = (path: string): string => basename(path).replace(/\.md$/i, "");

/** A subfolder may be an archive, so its plans start only by name. */
const isAtTop = (path: string): boolean => FOLDERS.includes(dirname(path));

export const isUnfinished = ({ done, total }: PlanProgress): boolean => done < total;

/** Throws, naming the file, when it cannot be read. */
export function readPlan(root: string, path: string): Plan {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`The plan ${path} is gone, or is not a file.`);
  if (stats.size > MAX_BYTES) throw new Error(`The plan ${path} is larger than ${MAX_BYTES / 1e6} MB.`);
  const text = readFileSync(join(root, path), "utf8");
  if (text.includes("\0")) throw new Error(`The plan ${path} is not UTF-8 text. Save it as UTF-8.`);
  return { name: nameOf(path), path, ...planProgress(text) };
}

function planPaths(root: string): string[] {
  return FOLDERS.filter((folder) => existsSync(join(root, folder))).flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => /\.md$/i.test(file))
      .sort()
      .map((file) => `${folder}/${file.replaceAll(sep, "/")}`),
  );
}

const comparable = (path: string): string => path.replaceAll("\\", "/").replace(/\.md$/i, "").toLowerCase();

/** A path means that very file, never another of the same name. */
function matching(root: string, paths: readonly string[], name: string): string[] {
  const wanted = comparable(name);
  if (wanted.includes("/")) {
    const ending = wanted.replace(/^(\.{0,2}\/)*/, "/");
    return paths.filter((path) => `/${comparable(join(root, path))}`.endsWith(ending));
  }
  const exact = paths.filter((path) => comparable(nameOf(path)) === wanted);
  const first = exact.find(isAtTop) ?? exact[0];
  return first ? [first] : paths.filter((path) => comparable(nameOf(path)).includes(wanted));
}

function namedPlan(root: string, paths: readonly string[], name: string): Plan {
  const [found, ...others] = matching(root, paths, name);
  if (found && others.length === 0) return readPlan(root, found);
  const choices = (found ? [found, ...others] : paths).map(nameOf).join(", ");
  throw new Error(`${found ? "Several plans match" : "No plan is named"} "${name}". Choose from: ${choices}.`);
}

/** The named plan, else the active one while it is unfinished, else each unfinished one. */
export function choosePlans(root: string, { name, active }: { name?: string; active?: string }): Plan[] {
  const paths = planPaths(root);
  if (paths.length === 0)
    throw new Error(
      `There is no plan in ${PLANS}/. Have the planner write one, or put a Markdown file of "- [ ]" items there.`,
    );
  if (name) return [namedPlan(root, paths, name)];
  const current = active && paths.includes(active) ? readPlan(root, active) : undefined;
  if (current && isUnfinished(current)) return [current];
  return paths
    .filter(isAtTop)
    .map((path) => readPlan(root, path))
    .filter(isUnfinished);
}
