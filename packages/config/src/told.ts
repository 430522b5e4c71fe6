import { join } from "node:path";
import { defineStore, omoHome } from "@omo/core";
import * as z from "zod";
import type { LoadedConfig } from "./load.ts";
import type { Problem } from "./problem.ts";
import { digest } from "./trust.ts";

const MAX_REMEMBERED = 5000;

const idOf = ({ file, key, message }: Problem): string => digest([file, key, message]).slice(0, 12);

/** Leaves out the lasting problems that the user was told of before, and counts the rest as told. */
export function untold(
  problems: Problem[],
  home: string,
  lasts: (problem: Problem) => boolean = () => true,
): Problem[] {
  if (!problems.some(lasts)) return problems;
  const store = defineStore(1, z.object({ told: z.array(z.string()) }));
  const file = join(omoHome(home), "told.json");
  try {
    const told = new Set(store.read(file)?.told);
    const news = problems.filter((problem) => !lasts(problem) || !told.has(idOf(problem)));
    const added = news.filter(lasts).map(idOf);
    if (added.length > 0) store.write(file, { told: [...told, ...added].slice(-MAX_REMEMBERED) });
    return news;
  } catch {
    // Saying it again does no harm.
    return problems;
  }
}

/** What omo ignores in another tool's files is said at one start only, since that tool still needs it there. */
export function problemsToTell({ problems, borrowed, home }: LoadedConfig): Problem[] {
  return untold(
    problems,
    home,
    ({ kind, file }) => (kind === "unsupported" || kind === "unknown") && borrowed.has(file),
  );
}
