/**
 * XXH32 as a signed integer. For input as short as a line, a call into wasm costs more than the hash itself. So do
 * helpers and constants outside the function, which Node does not inline here.
 */
export function xxh32(words: DataView, start: number, end: number, seed: number): number {
  const prime1 = 0x9e3779b1 | 0;
  const prime2 = 0x85ebca77 | 0;
  const prime3 = 0xc2b2ae3d | 0;
  const prime4 = 0x27d4eb2f;
  const prime5 = 0x165667b1;
  let at = start;
  let hash = (seed + prime5) | 0;
  if (end - start >= 16) {
    let a = (((seed + prime1) | 0) + prime2) | 0;
    let b = (seed + prime2) | 0;
    let c = seed | 0;
    let d = (seed - prime1) | 0;
    for (; at + 16 <= end; at += 16) {
      a = (a + Math.imul(words.getInt32(at, true), prime2)) | 0;
      b = (b + Math.imul(words.getInt32(at + 4, true), prime2)) | 0;
      c = (c + Math.imul(words.getInt32(at + 8, true), prime2)) | 0;
      d = (d + Math.imul(words.getInt32(at + 12, true), prime2)) | 0;
      a = Math.imul((a << 13) | (a >>> 19), prime1);
      b = Math.imul((b << 13) | (b >>> 19), prime1);
      c = Math.imul((c << 13) | (c >>> 19), prime1);
      d = Math.imul((d << 13) | (d >>> 19), prime1);
    }
    hash =
      (((a << 1) | (a >>> 31)) + ((b << 7) | (b >>> 25)) + ((c << 12) | (c >>> 20)) + ((d << 18) | (d >>> 14))) | 0;
  }
  hash = (hash + end - start) | 0;
  for (; at + 4 <= end; at += 4) {
    hash = (hash + Math.imul(words.getInt32(at, true), prime3)) | 0;
    hash = Math.imul((hash << 17) | (hash >>> 15), prime4);
  }
  for (; at < end; at++) {
    hash = (hash + Math.imul(words.getUint8(at), prime5)) | 0;
    hash = Math.imul((hash << 11) | (hash >>> 21), prime1);
  }
  hash = Math.imul(hash ^ (hash >>> 15), prime2);
  hash = Math.imul(hash ^ (hash >>> 13), prime3);
  return hash ^ (hash >>> 16);
}
