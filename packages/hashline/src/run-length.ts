import { keyOf } from "./line-keys.ts";
import type { Text } from "./text.ts";

/**
 * Counts how many lines of `to`, from a given one on, equal the `size` lines of `from` that begin at `first`. Both are
 * walked by `step`, and lines must be asked for in that direction. This is the Z algorithm: all the answers together
 * take linear time, even when every line is the same. It hashes no more lines than an answer needs.
 */
export function createRunLength(
  from: Text,
  first: number,
  size: number,
  to: Text,
  step: 1 | -1,
): (line: number) => number {
  /** The pattern's runs against itself, by offset. */
  const own = [size];

  function against(subject: Text): (line: number, most?: number) => number {
    let matchedAt = 0;
    let matched = 0;
    return (line, most = size) => {
      const inside = (line - matchedAt) * step;
      let length = 0;
      if (matched > 0 && inside < matched) {
        while (own.length <= inside) own.push(inPattern(first + own.length * step, size - own.length));
        length = Math.min(own[inside] as number, matched - inside);
        if (inside + length < matched) return length;
      }
      while (length < most && keyOf(subject, line + length * step) === keyOf(from, first + length * step)) length++;
      matchedAt = line;
      matched = length;
      return length;
    };
  }

  const inPattern = against(from);
  const inText = against(to);
  return (line) => inText(line);
}
