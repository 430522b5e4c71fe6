import { once } from "node:events";
import { fstatSync } from "node:fs";
import { setTimeout as delay, setImmediate as nextRound } from "node:timers/promises";
import { isatty } from "node:tty";

const SOCKET_GRACE_MS = 1000;
/** Several times the largest context window. */
const MAX_MEGABYTES = 16;

async function readAll(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > MAX_MEGABYTES * 2 ** 20) {
      throw new Error(`Standard input is over ${MAX_MEGABYTES} MB. Save it to a file, and name that in the message.`);
    }
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  const text = new TextDecoder(encoding).decode(bytes);
  // `find -print0` and `git -z` have NULs too, but are valid text.
  if (text.includes("\0") && text.includes("\ufffd")) {
    throw new Error("Standard input is not text. For an image or another file, name it in the message.");
  }
  return text;
}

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
  return (await readAll()).trim();
}
