import type { Call, Limits, ToolName } from "@omo/core";
import { type Finding, findingsOf } from "./finding.ts";
import type { PolicyOptions } from "./options.ts";
import type { Rulebook } from "./rulebook.ts";
import { matches, matchesAll, matchesName } from "./wildcard.ts";

/** Tools that are of use only with another, and come and go with it. */
const COMPANIONS = new Map([
  ["background_output", "task"],
  ["background_cancel", "task"],
  ["skill_mcp", "skill"],
  ["todoread", "todowrite"],
]);
/** Judged by what they do. The skills feature asks about each skill itself. */
const JUDGED_ELSEWHERE = ["read", "write", "edit", "bash", "webfetch", "skill"];

/** The most specific name first. */
function namesOf({ tool, like }: ToolName): string[] {
  const kin = like ?? COMPANIONS.get(tool) ?? tool;
  return [...new Set([tool, kin, kin === "patch" ? "edit" : kin])];
}

function toggleOf({ tools }: Limits, names: readonly string[]): boolean | undefined {
  const toggles = Object.entries(tools);
  const exact = names.flatMap((name) => toggles.filter(([key]) => key.toLowerCase() === name.toLowerCase()));
  return (exact[0] ?? toggles.findLast(([key]) => names.some((name) => matchesName(key, name))))?.[1];
}

const lists = (patterns: readonly string[], names: readonly string[]): boolean =>
  patterns.some((pattern) => names.some((name) => matchesName(pattern, name)));

const isGiven = (limits: Limits, names: readonly string[]): boolean =>
  toggleOf(limits, names) ?? (!limits.onlyTools || lists(limits.onlyTools, names));

/** Whether the agent has the shell only as its way to read. */
export function borrowsShell(limits: Limits, { readsByShell }: PolicyOptions): boolean {
  const unlisted = toggleOf(limits, ["bash"]) === undefined && !isGiven(limits, ["bash"]);
  return readsByShell === true && unlisted && isGiven(limits, ["read"]);
}

/** Whether the agent has patches only as its way to `write`, which it was given by name. */
function borrowsPatch(limits: Limits): boolean {
  const writes = toggleOf(limits, ["write"]) ?? lists(limits.onlyTools ?? [], ["write"]);
  return writes && toggleOf(limits, ["patch"]) === undefined && !isGiven(limits, ["patch", "edit"]);
}

/** The rules by which the user lets a read-only agent change some files after all. */
export const editGrants = ({ rules }: Limits): Limits["rules"] =>
  rules.filter(({ permission }) => permission === "edit" || permission === "write");

/** An agent's choice of tools is its own, so that one without `edit` can still delegate edits. Rules bind children. */
export function hidesTool(tool: ToolName, book: Rulebook, options: PolicyOptions): boolean {
  const names = namesOf(tool);
  const [own] = book.limits;
  if (lists(options.disabledTools ?? [], names)) return true;
  const borrowed = tool.tool === "bash" ? borrowsShell(own, options) : tool.tool === "patch" && borrowsPatch(own);
  if (!isGiven(own, names) && !borrowed) return true;
  const changesFiles = names.includes("edit") || names.includes("write");
  const cannotEdit = (limits: Limits): boolean =>
    limits.readOnly && editGrants(limits).every(({ effect }) => effect === "deny");
  if (changesFiles && book.limits.some(cannotEdit)) return true;
  // Where a patch is the only way to create a file, it stays for that.
  return book.deniesAll(names) && !(names.includes("patch") && !book.deniesAll(["write", "patch"]));
}

function resourceOf({ input }: Call): string {
  const fields = (input ?? {}) as Record<string, unknown>;
  const named = [fields.subagent_type, fields.agent, fields.category, fields.pattern, fields.query];
  return named.find((value): value is string => typeof value === "string" && value !== "") ?? "";
}

/** Applies the rules that name a tool, such as `task: {oracle: ask}` or `github_*: ask`. */
export function judgeTool(call: Call, book: Rulebook, hostAsks: boolean): Finding[] {
  const names = namesOf(call);
  if (call.tool === "patch" && borrowsPatch(book.limits[0]) && call.actions.some(({ kind }) => kind === "edit")) {
    return [{ effect: "deny", text: "This agent may write whole files, but not edit or remove them. Use `Add File`." }];
  }
  if (COMPANIONS.has(call.tool) || names.some((name) => JUDGED_ELSEWHERE.includes(name))) return [];
  const resource = resourceOf(call);
  const covers = ({ pattern }: { pattern: string }): boolean =>
    (names.includes("task") ? matchesName : matches)(pattern, resource);
  const rule = book.decide({ names, covers, hostAsks });
  const scope = `${call.tool}: ${!rule || matchesAll(rule.pattern) ? "*" : rule.pattern}`;
  return findingsOf(rule, `Use ${call.tool}${resource && ` (${resource})`}`, scope);
}
