import { existsSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { leaves, type Problem } from "@omo/config";
import { readSkill } from "./read-skill.ts";
import type { Skill } from "./skill.ts";
import type { Source } from "./sources.ts";
import { walk } from "./walk.ts";

export interface ScanOptions {
  problems?: Problem[];
  /** Whether a link in a project's source may be followed. By default, only within that source. */
  follows?(link: string, target: string): boolean;
}

const isUsualName = (path: string): boolean => !path.includes("/") || path.endsWith("/SKILL.md");

/** The skills in one folder. A file that cannot be read is reported and left out. */
export async function scanFolder(source: Source, { problems = [], follows }: ScanOptions = {}): Promise<Skill[]> {
  const { path, glob, prefix, project, variables, recursive = true } = source;
  if (!existsSync(path)) {
    if (!source.optional)
      problems.push({ kind: "notice", file: path, key: "", message: "This folder of skills does not exist." });
    return [];
  }
  const single = statSync(path).isFile();
  const matches = glob ? (await import("picomatch")).default(glob, { dot: true }) : isUsualName;
  const files = walk(single ? dirname(path) : path, {
    problems,
    depth: single ? 0 : recursive ? Infinity : 1,
    selects: single ? (name): boolean => name === basename(path) : matches,
    follows: (link, target) => !project || (follows ? follows(link, target) : !leaves(path, target)),
  });
  return files.flatMap(({ file, mcpFile }) => {
    const skill = readSkill(file, problems);
    return skill
      ? Object.assign(skill, { id: prefix ? `${prefix}:${skill.id}` : skill.id, project, variables, mcpFile })
      : [];
  });
}
