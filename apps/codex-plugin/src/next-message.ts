import { createReadStream, statSync, watch } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { codexHome } from "./places.ts";

/** Slash commands and shell escapes are recorded too, but start no turn. */
function isMessageTo(threadId: string, line: string): boolean {
  const entry = JSON.parse(line);
  return entry.session_id === threadId && !/^[/!]/.test(entry.text);
}

/**
 * Resolves when the user sends the thread a message. Codex keeps it back while a hook runs and tells no plugin,
 * but its TUI adds it to the input history at once. Where that history is off, this never resolves.
 */
export function nextMessage(threadId: string, signal: AbortSignal): Promise<void> {
  const file = join(codexHome(), "history.jsonl");
  const never = new Promise<void>(() => {});
  return new Promise<void>((resolve, reject) => {
    const start = statSync(file).size;
    const look = async (): Promise<void> => {
      const lines = (await text(createReadStream(file, { start }))).split("\n").slice(0, -1);
      if (lines.some((line) => isMessageTo(threadId, line))) resolve();
    };
    watch(file, { signal }, () => look().catch(reject)).on("error", reject);
  }).catch(() => never);
}
