import { leaves, type TrustItem } from "@omo/config";
import { filesIn, snippetsIn } from "@omo/core/template";
import type { CommandFile } from "./find.ts";

/** What a project's command would run, or read outside the project. Undefined when it needs no trust. */
export function commandTrustItem({ within, file, template }: CommandFile, home: string): TrustItem | undefined {
  if (!within) return undefined;
  const outside = [...filesIn(template, within, home)].filter(([, path]) => leaves(within, path));
  const runs = [...snippetsIn(template), ...outside.map(([name]) => `attaches ${name}`)];
  return runs.length > 0 ? { kind: "shell or outside file in a command", file, runs } : undefined;
}
