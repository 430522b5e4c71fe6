import { GATEWAY, type Harness, type Rule, type Tool, type ToolName } from "@omo/core";
import { hides, ruleFor } from "@omo/harness/rule-lists";
import { hostName, textArgument } from "./calls.ts";
import type { Dialect, Permission } from "./link.ts";

/** The host's permission that covers one of omo's tools. */
export function permissionOf(dialect: Dialect, { tool, like }: ToolName): string {
  return like === "write" || like === "patch" ? "edit" : hostName(dialect, like ?? tool);
}

/** A rule for every tool has had its say on the gateway, so only a rule by name counts for a tool behind it. */
const byName = (rules: readonly Rule[]): Rule[] => rules.filter(({ permission }) => permission !== "*");

export function bars(rules: readonly Rule[], dialect: Dialect, tools: readonly Tool[], name: ToolName): boolean {
  const covered = name.like !== undefined && hides(rules, permissionOf(dialect, name));
  if (tools.some((tool) => tool.name === name.tool)) return covered || hides(rules, name.tool);
  // The host applies its rules to its own tools.
  if (dialect.tools.includes(name.tool)) return false;
  return covered || hides(byName(rules), name.tool);
}

/** What the host's rules ask or refuse of the tool itself, apart from its actions. */
export function toolPermissions(rules: readonly Rule[], { name, like }: Tool, input: unknown): Permission[] {
  const named = textArgument(input, "name") ?? textArgument(input, "id");
  function request(permission: string, pattern: string, among: readonly Rule[]): Permission[] {
    const rule = ruleFor(among, permission, pattern);
    // A tool that is like another meets a rule for every tool when its actions are judged.
    const applies = rule && rule.effect !== "allow" && !(like && rule.permission === "*");
    return applies ? [{ permission, patterns: [pattern], always: [pattern] }] : [];
  }
  return [
    ...request(name, (name === "skill" && named) || "*", rules),
    ...(name === GATEWAY && named ? request(named, "*", byName(rules)) : []),
  ];
}

/** The host's `explore` starts from a list of the host's own tools, to which omo's must be added. */
export function exploreTools({ tools, offers, root }: Harness): string[] {
  const session = { id: "", agent: "explore", cwd: root, root, ancestors: [] };
  return tools.filter(({ name, like }) => offers({ tool: name, like }, session)).map(({ name }) => name);
}
