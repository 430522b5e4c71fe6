import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type PlanProgress, planProgress } from "./plan.ts";

export interface Plan extends PlanProgress {
  name: string;
  /** From the project root, with forward slashes. */
  path: string;
}

const FOLDERS = [".omo/plans", ".sisyphus/plans"];
const MAX_BYTES = 5_000_000;

const nameOf = (path: string): string => basename(path).replace(/\.md$/i, "");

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

export function planPaths(root: string): string[] {
  return FOLDERS.filter((folder) => existsSync(join(root, folder))).flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((file) => /\.md$/i.test(file))
      .sort()
      .map((file) => `${folder}/${file}`),
  );
}

function namedPlan(root: string, paths: readonly string[], name: string): Plan {
  const wanted = nameOf(name).toLowerCase();
  const exact =
    paths.find((path) => resolve(root, path) === resolve(root, name)) ??
    paths.find((path) => nameOf(path).toLowerCase() === wanted);
  const [found, ...others] = exact ? [exact] : paths.filter((path) => nameOf(path).toLowerCase().includes(wanted));
  if (found && others.length === 0) return readPlan(root, found);
  const choices = (found ? [found, ...others] : paths).map(nameOf).join(", ");
  throw new Error(`${found ? "Several plans match" : "No plan is named"} "${name}". Choose from: ${choices}.`);
}

/** The named plan, else the active one while it is unfinished, else each unfinished one. */
export function choosePlans(root: string, { name, active }: { name?: string; active?: string }): Plan[] {
  const paths = planPaths(root);
  if (paths.length === 0) throw new Error(`There is no plan in ${FOLDERS[0]}/. Ask the prometheus agent for one.`);
  if (name) return [namedPlan(root, paths, name)];
  const current = active && paths.includes(active) ? readPlan(root, active) : undefined;
  if (current && isUnfinished(current)) return [current];
  return paths.map((path) => readPlan(root, path)).filter(isUnfinished);
}
