import { type AgentFile, agentName, readFrontMatter, readText } from "@omo/config";
import type { Settings } from "../settings.ts";

function textOf(file: string): string {
  try {
    return readText(file);
  } catch {
    // Reading it as an agent reports the cause.
    return "";
  }
}

/** The `hooks` in agents' front matter, as settings that hold for that agent alone. */
export function agentSettings(agents: readonly AgentFile[]): Settings[] {
  return agents.flatMap((source): Settings[] => {
    const text = source.handled?.includes("hooks") ? textOf(source.file) : "";
    if (!/\bhooks["']?\s*:/.test(text)) return [];
    const { name, hooks } = readFrontMatter(text).data;
    const agent = agentName(source, typeof name === "string" ? name.trim() : "");
    return [{ owner: source.owner, folder: source.folder, file: source.file, agent, data: { hooks } }];
  });
}
