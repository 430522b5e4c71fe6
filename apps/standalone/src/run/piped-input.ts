import { once } from "node:events";
import { fstatSync } from "node:fs";
import { text } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";

const SOCKET_GRACE_MS = 20;

/** What was piped in. With `optional`, a socket that a parent process merely left open is not waited for. */
export async function pipedInput({ optional }: { optional: boolean }): Promise<string> {
  const stats = fstatSync(0);
  if (stats.isCharacterDevice()) return "";
  if (optional && stats.isSocket()) {
    const hasData = await Promise.race([once(process.stdin, "readable"), delay(SOCKET_GRACE_MS, false)]);
    if (!hasData) return "";
  }
  return (await text(process.stdin)).trim();
}
