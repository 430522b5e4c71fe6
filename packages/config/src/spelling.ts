/** Edits between two words, where swapping neighbours counts as one. */
function distance(a: string, b: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? older[j - 2] : undefined;
      const replaced = (previous[j - 1] ?? 0) - Number(a[i - 1] === b[j - 1]);
      row[j] = 1 + Math.min(previous[j] ?? 0, row[j - 1] ?? 0, replaced, swapped ?? Infinity);
    }
    [older, previous] = [previous, row];
  }
  return previous[b.length] ?? 0;
}

const fold = (word: string): string => word.toLowerCase().replace(/[-_\s[\]]/g, "");

/** The known word that `word` most likely misspells. */
export function likelySpelling(word: string, known: Iterable<string>): string | undefined {
  const folded = fold(word);
  let best: string | undefined;
  let limit = folded.length < 3 ? 0 : folded.length < 7 ? 1 : 2;
  for (const candidate of known) {
    const other = fold(candidate);
    const edits = Math.abs(other.length - folded.length) > limit ? Infinity : distance(folded, other);
    if (edits <= limit) [best, limit] = [candidate, edits - 1];
  }
  return best;
}

export function didYouMean(word: string, known: Iterable<string>): string {
  const likely = likelySpelling(word, known);
  return likely ? ` Did you mean "${likely}"?` : "";
}
