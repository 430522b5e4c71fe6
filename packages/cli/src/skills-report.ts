import { describeProblem, type Problem } from "@omo/config";
import { unknownServers, unknownSkills } from "@omo/harness";
import type { Check, Context } from "./command.ts";
import { inspectHarness } from "./inspect.ts";

function checkOf(name: string, count: number, problems: readonly Problem[]): Check {
  const message = `${count} found${problems.length > 0 ? `, ${problems.length} to look at` : ""}`;
  return { name, status: problems.length > 0 ? "warn" : "ok", message, details: problems.map(describeProblem) };
}

/** Skills and MCP servers, as far as their files tell. It connects to no server. */
export async function checkSkills(context: Context): Promise<Check[]> {
  const harness = await inspectHarness(context);
  const { skills, mcp, dispose } = harness;
  const shelf = await skills.library.shelf();
  const { registries: embedded, problems } = await skills.inspect();
  const registries = [mcp.registry, ...embedded];
  const checks = [
    checkOf("skills", shelf.skills.length, [...shelf.problems, ...problems, ...(await unknownSkills(harness))]),
    checkOf("MCP servers", registries.flatMap(({ servers }) => servers).length, [
      ...registries.flatMap((registry) => registry.problems),
      ...(await unknownServers(harness)),
    ]),
  ];
  await dispose();
  return checks;
}
