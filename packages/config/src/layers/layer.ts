import type { Rule } from "@omo/core";
import type { Document, Problem, Report } from "../problem.ts";
import type { Data } from "../records.ts";

/** Whose file something comes from. */
export interface Scope {
  /** A project's files need trust for some of their settings. */
  owner: "user" | "project";
  /** The home folder, or the project folder that holds `.omo`. */
  folder: string;
}

/** One set of settings: the top of a file, a block, a profile or a Markdown agent. */
export interface Layer extends Scope {
  file: string;
  /** `opencode` when that host reads the file itself. */
  origin: "omo" | "opencode";
  /** Profiles go on after every file's other layers. */
  profile?: boolean;
  /** Its texts are taken as they are, with nothing filled in. */
  markdown?: boolean;
  /** Valid, but as written until the normaliser gives them the shape of `Config`. */
  settings: Data;
  /** The settings before that. */
  written?: Data;
  /** By agent, what entries such as `Bash(git:*)` in its `tools` leave of a tool. */
  narrowed?: Record<string, Rule[]>;
  /** Takes a path as it was written in this layer. */
  report: Report;
}

/** What the reading of files gathers besides layers. */
export interface Findings {
  files: Set<string>;
  problems: Problem[];
  lost: Set<string>;
  /** Forms that omo reads, but that make OpenCode 1 refuse to start. */
  hostAdvice: Problem[];
}

export const noFindings = (): Findings => ({ files: new Set(), problems: [], lost: new Set(), hostAdvice: [] });

export function noteDocument({ file, problems, lost }: Document, findings: Findings): void {
  findings.files.add(file);
  for (const problem of problems) findings.problems.push(problem);
  if (lost) findings.lost.add(file);
}
