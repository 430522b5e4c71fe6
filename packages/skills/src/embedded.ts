import { type Definitions, readServerFile, readServers } from "@omo/mcp-registry";
import { type Skill, variablesOf } from "./skill.ts";

/** The servers in a skill's front matter and in the `mcp.json` beside it, which wins. */
export function serversOf(skill: Skill): (Definitions | ReturnType<NonNullable<Skill["servers"]>>)[] {
  const { mcp, mcpFile, project, source, servers } = skill;
  if (mcp === undefined && !mcpFile && !servers) return [];
  const origin = { source, project, variables: variablesOf(skill) };
  return [servers?.() ?? [], readServers(mcp, origin), mcpFile ? readServerFile({ ...origin, source: mcpFile }) : []];
}
