import { type Text, wordsOf } from "./text.ts";

/** Bytes that become one string. Decoding once costs far less than decoding each line and joining the pieces. */
export interface Output {
  bytes: Buffer;
  words: DataView;
}

/** A write may run this far past its end, since whole words are cheaper to move than single bytes. */
const SLACK = 32;

function allocate(size: number): Output {
  const bytes = Buffer.allocUnsafe(size);
  return { bytes, words: wordsOf(bytes) };
}

/** For a small edit, allocating would cost more than all the rest. It holds nothing from one call to the next. */
const SCRATCH_BYTES = 256 * 1024;
const SCRATCH = allocate(SCRATCH_BYTES);

/** Valid until the next call. */
export const outputFor = (room: number): Output => (room + SLACK <= SCRATCH_BYTES ? SCRATCH : allocate(room + SLACK));

/** An output that has the first `at` bytes of this one, and `room` after them. */
export function withRoom(output: Output, at: number, room: number): Output {
  if (at + room + SLACK <= output.bytes.length) return output;
  const grown = allocate(2 * at + room + SLACK);
  output.bytes.copy(grown.bytes, 0, 0, at);
  return grown;
}

/** Like the other writers, returns where it ended. For a line, this is much cheaper than a native copy. */
export function writeBytes({ words: to }: Output, at: number, text: Text, start: number, end: number): number {
  const from = text.words;
  const shift = at - start;
  const blocksEnd = Math.min(end, text.bytes.length - SLACK);
  let source = start;
  for (; source < blocksEnd; source += SLACK) {
    // Doubles are the widest moves there are. Only a NaN may not keep its bits, and no UTF-8 text reads as one.
    const a = from.getFloat64(source, true);
    const b = from.getFloat64(source + 8, true);
    const c = from.getFloat64(source + 16, true);
    const d = from.getFloat64(source + 24, true);
    if (Number.isNaN(a + b + (c + d))) break;
    const target = source + shift;
    to.setFloat64(target, a, true);
    to.setFloat64(target + 8, b, true);
    to.setFloat64(target + 16, c, true);
    to.setFloat64(target + 24, d, true);
  }
  for (; source < end; source++) to.setUint8(source + shift, from.getUint8(source));
  return end + shift;
}

export function writeAscii({ bytes }: Output, at: number, ascii: string): number {
  for (let index = 0; index < ascii.length; index++) bytes[at + index] = ascii.charCodeAt(index);
  return at + ascii.length;
}

/** The digits of 000 to 999, in the order in which a little-endian word is written. */
const DIGITS = Int32Array.from(
  { length: 1000 },
  (_, value) => 0x303030 + ((value / 100) | 0) + ((((value / 10) | 0) % 10) << 8) + ((value % 10) << 16),
);

function writeLeading(words: DataView, at: number, value: number): number {
  const zeros = value >= 100 ? 0 : value >= 10 ? 1 : 2;
  words.setInt32(at, (DIGITS[value] as number) >> (8 * zeros), true);
  return at + 3 - zeros;
}

export function writeNumber(output: Output, at: number, value: number): number {
  if (value < 1000) return writeLeading(output.words, at, value);
  const high = (value / 1000) | 0;
  const next = high < 1000 ? writeLeading(output.words, at, high) : writeNumber(output, at, high);
  output.words.setInt32(next, DIGITS[value - high * 1000] as number, true);
  return next + 3;
}
