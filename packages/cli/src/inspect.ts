import type { Host } from "@omo/core";
import type { ConfiguredHarness } from "@omo/harness";
import type { Context } from "./command.ts";

/** The harness as the edition would start it here, to look at: it starts no session, and writes and prints nothing. */
export async function inspectHarness(context: Context): Promise<ConfiguredHarness> {
  const { edition, cwd, env } = context;
  let models: ReturnType<Host["models"]> | undefined;
  const host: Host = {
    tools: [],
    lacks: [],
    agents: [],
    hasPermissions: true,
    ...edition.traits,
    notify(): void {},
    models(): ReturnType<Host["models"]> {
      models ??= edition.models?.(context) ?? Promise.resolve([]);
      return models;
    },
    spawn: () => Promise.reject(new Error("No session is running.")),
  };
  // Not at the top, or every subcommand would load every feature.
  const { createHarness } = await import("@omo/harness");
  return createHarness({ host, edition: edition.id, cwd, env, loaded: context.config() });
}

/** The environment variables that the MCP servers in force here name, for a host that must be told to pass them on. */
export async function serverVariables(context: Context): Promise<string[]> {
  const { mcp, skills, dispose } = await inspectHarness(context);
  const { registries } = await skills.inspect();
  await dispose();
  return [mcp.registry, ...registries].flatMap(({ variables }) => variables);
}
