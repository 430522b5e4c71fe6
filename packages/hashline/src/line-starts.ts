import { MAX_FILE_LINES } from "./limits.ts";

export const LF = 10;
const STEP_BYTES = 32;

/** The top bit of each of a word's bytes that is not LF. */
const marksOf = (word: number): number => ((((word & 0x7f7f7f7f) ^ 0x0a0a0a0a) + 0x7f7f7f7f) | word) & 0x80808080;

/** A bit for each of the eight bytes at `at` that is not LF. The product gathers the marks in its top byte. */
const othersAt = (words: DataView, at: number): number =>
  Math.imul((marksOf(words.getInt32(at, true)) >>> 4) | marksOf(words.getInt32(at + 4, true)), 0x00204081) >>> 24;

/** Stores what follows each LF, from `first` on, and returns the next free index. It may write one place further. */
function scan(words: DataView, start: number, end: number, starts: Int32Array, first: number): number {
  let next = first;
  for (let at = start; at + STEP_BYTES <= end; at += STEP_BYTES) {
    const past = at + STEP_BYTES;
    const low = othersAt(words, at) | (othersAt(words, at + 8) << 8);
    let breaks = ~(low | (othersAt(words, at + 16) << 16) | (othersAt(words, at + 24) << 24));
    // Two are stored whether or not they exist, and counted only if they do, so that the loop rarely repeats.
    do {
      let lowest = breaks & ((~breaks + 1) | 0);
      starts[next] = past - Math.clz32(lowest);
      next += (breaks | (~breaks + 1)) >>> 31;
      breaks ^= lowest;
      lowest = breaks & ((~breaks + 1) | 0);
      starts[next] = past - Math.clz32(lowest);
      next += (breaks | (~breaks + 1)) >>> 31;
      breaks ^= lowest;
    } while (breaks !== 0);
  }
  return next;
}

/**
 * Where each line from `first` on starts, and then the end. It gives up soon after the limit on lines. Looking at 32
 * bytes a step, with few branches, beats a native call a line.
 */
export function lineStarts(words: DataView, first: number): { starts: Int32Array; count: number } {
  const length = words.byteLength;
  let starts = new Int32Array((length >> 5) + (length >> 7) + 2 * STEP_BYTES);
  let next = 1;
  starts[0] = first;
  for (let at = first; at < length && next <= MAX_FILE_LINES + 1; ) {
    if (starts.length - next <= STEP_BYTES) {
      const grown = new Int32Array(starts.length * 2);
      grown.set(starts);
      starts = grown;
    }
    // No more bytes than there is room for lines.
    const size = Math.min(length - at, starts.length - next - 1) & -STEP_BYTES;
    next = scan(words, at, at + size, starts, next);
    at += size;
    if (size === 0) for (; at < length; at++) if (words.getUint8(at) === LF) starts[next++] = at + 1;
  }
  if (starts[next - 1] !== length) starts[next++] = length;
  return { starts, count: next - 1 };
}
