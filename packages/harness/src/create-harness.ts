import { createTeam } from "@omo/agents";
import { compose, type Harness, type Host } from "@omo/core";
import { localFiles } from "./files.ts";

export interface HarnessOptions {
  host: Host;
  edition: "opencode" | "codex" | "native";
  cwd: string;
}

export async function createHarness({ host, cwd }: HarnessOptions): Promise<Harness> {
  const team = createTeam({ settings: {}, host });
  return { ...(await compose({ host, files: localFiles, features: () => [] })), team, root: cwd };
}
