import { open } from "node:fs/promises";
import type { SessionEntry, SessionHeader } from "@earendil-works/pi-coding-agent/core/session-manager.js";

/** More than a header with the longest paths. */
const HEADER_BYTES = 16_384;
const NEWLINE = 10;

type Entry<Type> = Extract<SessionEntry, { type: Type }>;

/** What a list of sessions shows of one. */
export interface Outline {
  header: SessionHeader;
  name?: string;
  firstPrompt?: Entry<"message">;
  lastMessage?: Entry<"message">;
}

/** Undefined for a line that a killed process left unfinished. */
function lineAt<Parsed>(bytes: Buffer, start: number): Parsed | undefined {
  const end = bytes.indexOf(NEWLINE, start);
  try {
    return JSON.parse(bytes.toString("utf8", start, end < 0 ? undefined : end));
  } catch {
    return undefined;
  }
}

/** pi writes an entry's type first, and JSON has no raw line break, so entries are found without parsing the others. */
function find<Type extends SessionEntry["type"]>(
  bytes: Buffer,
  type: Type,
  from: "start" | "end",
  accepts: (entry: Entry<Type>) => boolean = () => true,
): Entry<Type> | undefined {
  const mark = `\n{"type":"${type}"`;
  const next = (at: number): number =>
    from === "start" ? bytes.indexOf(mark, at + 1) : bytes.lastIndexOf(mark, at - 1);
  for (let at = next(from === "start" ? 0 : bytes.length); at > 0; at = next(at)) {
    const entry = lineAt<Entry<Type>>(bytes, at + 1);
    if (entry && accepts(entry)) return entry;
  }
  return undefined;
}

/** Of a session whose folder is not `wanted`, only the header is read. Undefined for it, and for a file that is no session. */
export async function readOutline(file: string, wanted: (cwd: string) => boolean): Promise<Outline | undefined> {
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(HEADER_BYTES), 0, HEADER_BYTES, 0);
    const header = lineAt<SessionHeader>(buffer.subarray(0, bytesRead), 0);
    if (header?.type !== "session" || !header.cwd || !wanted(header.cwd)) return undefined;
    const bytes = await handle.readFile();
    return {
      header,
      name: find(bytes, "session_info", "end")?.name?.trim() || undefined,
      firstPrompt: find(bytes, "message", "start", ({ message }) => message.role === "user"),
      lastMessage: find(bytes, "message", "end"),
    };
  } finally {
    await handle.close();
  }
}
