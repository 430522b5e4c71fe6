/** Syntax that can make a word optional, or spell one in another way. */
const INTRICATE = /[[{?]|[)*+]\\?[*+]|\\[^\W_bBsSwWd]/;

/** A word that every match of this branch holds. Empty when there is none. */
function requiredWord(branch: string): string {
  const words = branch.replace(/\\.\*?|.\*/g, " ").match(/\w+/g) ?? [];
  return words.reduce((longest, word) => (word.length > longest.length ? word : longest), "").toLowerCase();
}

/**
 * Tests whether a search could find anything in a text, in any dialect of patterns and in either letter case. It errs
 * towards yes: however alternatives are grouped, a match covers all that stands between some two bars.
 */
export function mayMatch(patterns: readonly string[]): (text: string) => boolean {
  const words = patterns.flatMap((pattern) =>
    INTRICATE.test(pattern) ? "" : pattern.split(/\\?\||\n/).map(requiredWord),
  );
  return (text) => {
    // ripgrep reads UTF-16 too.
    const plain = text.replaceAll("\0", "").toLowerCase();
    return words.some((word) => plain.includes(word));
  };
}
