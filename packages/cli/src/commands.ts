import type { CommandEntry } from "./command.ts";

/** The subcommands of every edition. */
export const commands: Readonly<Record<string, CommandEntry>> = {
  doctor: { summary: "Check the set-up", load: () => import("./commands/doctor.ts") },
  version: { summary: "Print the version", load: () => import("./commands/version.ts") },
};
