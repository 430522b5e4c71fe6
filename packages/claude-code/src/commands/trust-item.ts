import type { TrustItem } from "@omo/config";
import { filesIn, snippetsIn } from "@omo/core/template";
import { reachesOut } from "../settings.ts";
import type { CommandFile } from "./find.ts";

/** What a project's command would run, or read outside the project. Undefined when it needs no trust. */
export function commandTrustItem(
  { owner, file, template }: CommandFile,
  place: { root: string; home: string },
): TrustItem | undefined {
  if (owner === "user") return undefined;
  const outside = [...filesIn(template, place.root, place.home)].filter(([, path]) => reachesOut(path, place));
  const runs = [...snippetsIn(template), ...outside.map(([name]) => `attaches ${name}`)];
  return runs.length > 0 ? { kind: "shell or outside file in a command", file, runs } : undefined;
}
