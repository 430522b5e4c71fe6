/**
 * Counts how many keys from a position on, walking by `step`, equal those of `pattern`. Positions must be asked for
 * in the direction of `step`. This is the Z algorithm: all the answers together take linear time, even when every
 * key is the same.
 */
export function createRunLength(pattern: Int32Array, keys: Int32Array, step: 1 | -1): (position: number) => number {
  const own = new Int32Array(pattern.length);

  function against(subject: Int32Array, direction: number): (position: number) => number {
    let matchedAt = 0;
    let matched = 0;
    return (position) => {
      const inside = (position - matchedAt) * direction;
      let length = matched > 0 && inside < matched ? Math.min(own[inside] as number, matched - inside) : 0;
      if (matched > 0 && inside + length < matched) return length;
      while (length < pattern.length && subject[position + length * direction] === pattern[length]) length++;
      matchedAt = position;
      matched = length;
      return length;
    };
  }

  const inPattern = against(pattern, 1);
  for (let position = 1; position < pattern.length; position++) own[position] = inPattern(position);
  return against(keys, step);
}
