import { describeProblem, didYouMean, type LoadedConfig, type Problem } from "@omo/config";
import type { Check, Context } from "./command.ts";
import { inspectHarness } from "./inspect.ts";

function checkOf(name: string, count: number, problems: readonly Problem[]): Check {
  const message = `${count} found${problems.length > 0 ? `, ${problems.length} to look at` : ""}`;
  return { name, status: problems.length > 0 ? "warn" : "ok", message, details: problems.map(describeProblem) };
}

/** A mistyped id switches nothing, and patches nothing. */
function unknownIds({ config, sourcesOf }: LoadedConfig, known: readonly string[]): Problem[] {
  const { enable, disable, definitions } = config.skills;
  const patched = Object.keys(definitions).filter((id) => !definitions[id]?.from);
  const written = [
    ...enable.map((id) => ({ id, path: ["enable"] })),
    ...disable.map((id) => ({ id, path: ["disable"] })),
    ...patched.map((id) => ({ id, path: ["definitions", id] })),
  ];
  return written
    .filter(({ id }) => !known.includes(id))
    .map(({ id, path }) => ({
      kind: "unknown",
      file: sourcesOf(["skills", ...path]).join(" or "),
      key: "skills",
      message: `Nothing is named "${id}".${didYouMean(id, known)}`,
    }));
}

/** Skills and MCP servers, as far as their files tell. It connects to no server. */
export async function checkSkills(context: Context): Promise<Check[]> {
  const { loaded, skills, mcp, dispose } = await inspectHarness(context);
  const shelf = await skills.library.shelf();
  const { registries: embedded, problems } = await skills.inspect();
  await dispose();
  const registries = [mcp.registry, ...embedded];
  const serverNames = registries.flatMap(({ names }) => names.flatMap((name) => [name, name.replace(/^.*?:/, "")]));
  return [
    checkOf("skills", shelf.skills.length, [
      ...shelf.problems,
      ...problems,
      ...unknownIds(loaded, shelf.names),
      ...loaded.unknownNames("disabled_skills", shelf.names),
    ]),
    checkOf("MCP servers", registries.flatMap(({ servers }) => servers).length, [
      ...registries.flatMap((registry) => registry.problems),
      ...loaded.unknownNames("disabled_mcps", serverNames),
    ]),
  ];
}
