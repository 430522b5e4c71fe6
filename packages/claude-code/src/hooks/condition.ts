import { basename, join, relative, sep } from "node:path";
import type { Action } from "@omo/core";
import { matches } from "@omo/permissions";
import { analyseShell } from "@omo/permissions/shell";
import type { View } from "./tool-views.ts";

interface Place {
  root: string;
  home: string;
}

const slashed = (path: string): string => path.replaceAll(sep, "/");

function commandMatches(pattern: string, command: string, cwd: string): boolean {
  const { commands, unclear } = analyseShell(command, { cwd });
  const texts = [command, ...commands.flatMap(({ text, aliases }) => [text, ...aliases])];
  const spaced = pattern.replace(/:\*$/, " *");
  const [start = ""] = spaced.split("*");
  const mayMatch = commands.some(({ knownStart }) => knownStart !== undefined && start.startsWith(knownStart));
  return unclear !== undefined || mayMatch || texts.some((text) => matches(spaced, text));
}

function pathMatches(pattern: string, path: string, { root, home }: Place): boolean {
  const inHome = pattern.startsWith("~/") ? slashed(join(home, pattern.slice(1))) : pattern;
  const glob = inHome.replace(/^\.\/|^\/(?=\/)/, "").replaceAll("**/", "*");
  const inProject = slashed(relative(root, path));
  return [slashed(path), inProject, `/${inProject}`, basename(path)].some((text) => matches(glob, text));
}

function actionMatches(pattern: string, action: Action, place: Place): boolean {
  if (action.kind === "shell") return commandMatches(pattern, action.command, action.cwd);
  if (action.kind !== "fetch") return pathMatches(pattern, action.path, place);
  if (!pattern.startsWith("domain:")) return matches(pattern, action.url);
  return !URL.canParse(action.url) || matches(pattern.slice("domain:".length), new URL(action.url).hostname);
}

/** Whether a call matches a rule such as `Bash(git *)` or `Edit(*.ts)`. In doubt it does, so that a guard runs. */
export function satisfies(rule: string, { names, actions }: View, place: Place): boolean {
  const [, tool, pattern] = /^\s*([\w*-]+)(?:\((.*)\))?\s*$/s.exec(rule) ?? [];
  if (!tool) return true;
  // Claude Code's rules for Edit cover every tool that changes a file.
  const covered = names.includes("Write") ? [...names, "Edit"] : names;
  if (!covered.some((name) => matches(tool, name) || name.startsWith(`${tool}__`))) return false;
  return !pattern || actions.length === 0 || actions.some((action) => actionMatches(pattern, action, place));
}
