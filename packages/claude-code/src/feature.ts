import type { Command, Feature, Services } from "@omo/core";
import { type CommandOptions, findCommands } from "./commands/find.ts";
import type { RunOptions } from "./commands/run.ts";
import type { HookOptions } from "./hooks/runner.ts";

/** Markdown files as slash commands. What runs them loads on first use. */
export function commandsFeature(options: Omit<CommandOptions, "report"> & RunOptions, services: Services): Feature {
  return {
    name: "commands",
    commands: (): Command[] =>
      findCommands({ ...options, report: (message) => services.host.notify(message, "warning") }).map((command) => ({
        name: command.name,
        description: command.description ?? command.firstLine,
        undescribed: command.description === undefined,
        argumentHint: command.argumentHint,
        source: command.file,
        askTrust: async (): Promise<void> => {
          const item = (await import("./commands/trust-item.ts")).commandTrustItem(command, options.home);
          if (item) options.trust.allows(item);
        },
        run: async (args, session, signal) =>
          (await import("./commands/run.ts")).runCommand(command, { args, session, signal }, options, services),
      })),
  };
}

/** Nothing is loaded when there are no hooks. */
export async function hookFeatures(options: HookOptions, services: Services): Promise<Feature[]> {
  return options.hooks.length > 0 ? [(await import("./hooks/feature.ts")).hooksFeature(options, services)] : [];
}
