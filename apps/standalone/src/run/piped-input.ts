import { once } from "node:events";
import { fstatSync } from "node:fs";
import { text } from "node:stream/consumers";
import { setTimeout as delay, setImmediate as nextRound } from "node:timers/promises";
import { isatty } from "node:tty";

const SOCKET_GRACE_MS = 1000;

/** What was piped in. With `optional`, a socket that a parent process merely left open is not waited for. */
export async function pipedInput({ optional }: { optional: boolean }): Promise<string> {
  if (isatty(0)) return "";
  const stats = fstatSync(0);
  if (stats.isCharacterDevice()) return "";
  if (optional && stats.isSocket()) {
    // On a busy machine the timer can fire before the event loop has looked at the socket at all.
    const silence = delay(SOCKET_GRACE_MS).then(() => nextRound(false));
    if (!(await Promise.race([once(process.stdin, "readable"), silence]))) {
      console.error("Standard input is open but silent; going on without it.");
      return "";
    }
  }
  return (await text(process.stdin)).trim();
}
