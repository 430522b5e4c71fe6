import { isAscii, isUtf8, transcode } from "node:buffer";

/** What encoding makes of half a surrogate pair. */
const REPLACEMENT = Buffer.from("\uFFFD");
const MAX_CHARACTER_BYTES = 4;
/** Below this, a native call costs more than it saves. */
const SHORT_BYTES = 256;

export const isWellFormed = (text: string): boolean => (text as unknown as { isWellFormed(): boolean }).isWellFormed();

/** Allocating costs more than encoding, so bytes that do not outlast a call borrow this, until the next does. */
const SCRATCH = Buffer.allocUnsafe(256 * 1024);

export type Memory = "own" | "borrowed";

/** Undefined for a text with half a surrogate pair. */
export function encode(text: string, memory: Memory): Buffer | undefined {
  // Measuring takes as long as encoding, and source code is nearly all ASCII, so this much room is tried first.
  const guess = text.length + (text.length >> 3) + MAX_CHARACTER_BYTES;
  const room = memory === "borrowed" && guess <= SCRATCH.length ? SCRATCH : Buffer.allocUnsafe(guess);
  const size = room.write(text);
  const bytes = size + MAX_CHARACTER_BYTES <= room.length ? room.subarray(0, size) : Buffer.from(text);
  return bytes.length === text.length || !bytes.includes(REPLACEMENT) || isWellFormed(text) ? bytes : undefined;
}

/** Node decodes byte by byte after the first character beyond ASCII, and transcodes several times as fast. Bun does not. */
const TRANSCODE_FROM_BYTES = process.versions.bun ? Infinity : 4096;

export function decode(bytes: Buffer, start: number, end: number): string {
  if (end - start < TRANSCODE_FROM_BYTES) return bytes.toString("utf8", start, end);
  const part = bytes.subarray(start, end);
  if (isAscii(part)) return part.toString("latin1");
  return isUtf8(part) ? transcode(part, "utf8", "utf16le").toString("utf16le") : part.toString();
}

/** The length of the string that valid UTF-8 decodes to. */
export function decodedLength(bytes: Buffer, start: number, end: number): number {
  if (isAscii(bytes.subarray(start, end))) return end - start;
  if (end - start > SHORT_BYTES) {
    const middle = (start + end) >> 1;
    return decodedLength(bytes, start, middle) + decodedLength(bytes, middle, end);
  }
  let length = 0;
  for (let at = start; at < end; at++) {
    const byte = bytes[at] as number;
    // A character counts at its first byte, and one of four bytes is a surrogate pair.
    length += Number((byte & 0xc0) !== 0x80) + Number(byte >= 0xf0);
  }
  return length;
}
