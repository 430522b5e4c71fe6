import { describeProblems, didYouMean, type LoadedConfig, type Problem, untold } from "@omo/config";
import type { Feature, Host } from "@omo/core";
import type { Setup } from "../setup.ts";

// Each name is told once only, since it may be that of something in another project.

export function commandsToTell(
  names: string[],
  { unknownNames, home }: LoadedConfig,
  { does }: Host,
): string | undefined {
  const unknown = unknownNames("disabled_commands", names);
  // Beside the host's own commands, which omo does not see, only a near miss is surely a mistake.
  const sure = does?.includes("opencode-commands")
    ? unknown.filter(({ message }) => message.includes("Did you mean"))
    : unknown;
  return describeProblems(untold(sure, home));
}

/** A mistyped id switches nothing, and patches nothing. */
export async function unknownSkills({ loaded, skills }: Pick<Setup, "loaded" | "skills">): Promise<Problem[]> {
  const { config, sourcesOf, unknownNames } = loaded;
  const { enable, disable, definitions } = config.skills;
  const patched = Object.keys(definitions).filter((id) => !definitions[id]?.from);
  const written = [
    ...enable.map((id) => ({ id, path: ["enable"] })),
    ...disable.map((id) => ({ id, path: ["disable"] })),
    ...patched.map((id) => ({ id, path: ["definitions", id] })),
  ];
  if (written.length + config.disabled_skills.length === 0) return [];
  const { names } = await skills.shelf();
  const inSkills = written
    .filter(({ id }) => !names.includes(id))
    .map(
      ({ id, path }): Problem => ({
        kind: "unknown",
        file: sourcesOf(["skills", ...path]).join(" or "),
        key: "skills",
        message: `Nothing is named "${id}".${didYouMean(id, names)}`,
      }),
    );
  return [...inSkills, ...unknownNames("disabled_skills", names)];
}

export async function unknownServers(
  { loaded, skills, mcp }: Pick<Setup, "loaded" | "skills" | "mcp">,
  hosts: readonly string[] = [],
): Promise<Problem[]> {
  const key = "disabled_mcps";
  const among = (names: readonly string[]): Problem[] =>
    loaded.unknownNames(key, [...hosts, ...names, ...names.map((name) => name.replace(/^.*?:/, ""))]);
  const { names } = mcp.registry;
  // The skills' servers cost a read of their files, so they come second.
  const unknown = among(names).length > 0 ? among([...names, ...(await skills.serverNames())]) : [];
  const kept = hosts.filter((name) => loaded.config[key].includes(name));
  const file = loaded.sourcesOf([key]).join(" or ");
  const why = (name: string): string => `The host runs "${name}" itself, so only its own config can remove it.`;
  return [...unknown, ...kept.map((name): Problem => ({ kind: "notice", file, key, message: why(name) }))];
}

/** A host lists its skills and servers only once it runs, so these names are checked at the first prompt. */
export function wireUnknownNames(setup: Setup): Feature[] {
  const { config, home, services, warn } = setup;
  let checked = false;

  const servers = async (): Promise<Problem[]> =>
    config.disabled_mcps.length > 0 ? unknownServers(setup, await services.host.mcpServers?.().catch(() => [])) : [];

  async function onPrompt(): Promise<undefined> {
    if (checked) return;
    checked = true;
    warn(describeProblems(untold([...(await unknownSkills(setup)), ...(await servers())], home)));
  }

  return [{ name: "unknown-names", onPrompt }];
}
