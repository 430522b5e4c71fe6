import { leaves, type TrustItem } from "@omo/config";
import { filesIn, snippetsIn } from "@omo/core/template";
import type { CommandFile } from "./find.ts";

/** The files outside the project that a project's command names. */
export function outsideFiles({ within, template }: CommandFile, home: string): string[] {
  return within
    ? [...filesIn(template, within, home)].flatMap(([name, path]) => (leaves(within, path) ? name : []))
    : [];
}

/** What a project's command would run, or read outside the project. Undefined when it needs no trust. */
export function commandTrustItem(command: CommandFile, home: string): TrustItem | undefined {
  const { within, file, template } = command;
  if (!within) return undefined;
  const runs = [...snippetsIn(template), ...outsideFiles(command, home).map((name) => `attaches ${name}`)];
  return runs.length > 0 ? { kind: "shell or outside file in a command", file, runs } : undefined;
}
