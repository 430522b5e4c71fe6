/** A message up to this long is kept whole, in whatever language it is. */
const SHORT = 1200;
const MOST_CHARS = 6000;
const RULE =
  /\b(?:never|always|must|do not|don['’]t|only|avoid|without|make sure|ensure|should(?:n['’]t)?|keep|instead of|no longer|stop)\b/i;
const GAP = "\n[…]\n";

const inSentences = (line: string): string[] =>
  line.length > SHORT && !line.startsWith(">") ? line.split(/(?<=[.!?]) (?=\p{Lu})/u) : [line];

/** Of a long message, its opening and the lines that set rules. Lines stay whole, so a rule keeps its exceptions. */
export function excerptOf(message: string): string {
  const text = message.trim();
  if (text.length <= SHORT) return text;
  // What stands in a fence or a quotation was pasted, and is not the user's wish.
  const lines = text
    .replace(/```[\s\S]*?(?:```|$)/g, "\n>\n")
    .split("\n")
    .flatMap(inSentences);
  let excerpt = "";
  let previous = -1;
  let underRule = false;
  for (const [index, line] of lines.entries()) {
    const isListed: boolean = underRule && /^\s*(?:[-*•]|\d+[.)])\s|^\s*$/.test(line);
    const sets = RULE.test(line) && !line.startsWith(">");
    // A rule that is wrapped goes on in the next line.
    const goesOn = previous === index - 1 && /[\p{L},]$/u.test(lines[previous] ?? "") && /^\s*\p{Ll}/u.test(line);
    underRule = isListed || (sets && line.trimEnd().endsWith(":"));
    const isOpening = index === 0 && line.length <= SHORT;
    if (!(sets || isListed || goesOn || isOpening) || excerpt.length + line.length > MOST_CHARS / 2) continue;
    excerpt += (previous === index - 1 ? "\n" : GAP) + line;
    previous = index;
  }
  return (previous === lines.length - 1 ? excerpt : excerpt + GAP).trim();
}

/** As many as fit, in order. The first to go are old ones that set no rule; the opening request is the last. */
export function fitting<Message extends { text: string }>(messages: readonly Message[]): Message[] {
  const rank = ({ text }: Message, index: number): number => {
    if (index === 0 || index === messages.length - 1) return 2;
    return RULE.test(text) ? 1 : 0;
  };
  const ranked = messages.map((message, index) => ({ message, index, rank: rank(message, index) }));
  let room = MOST_CHARS;
  const kept = ranked
    .sort((a, b) => b.rank - a.rank || b.index - a.index)
    .filter(({ message: { text } }) => {
      // Each costs its tags too.
      const fits = text.length + 20 <= room;
      if (fits) room -= text.length + 20;
      return fits;
    });
  return kept.sort((a, b) => a.index - b.index).map(({ message }) => message);
}
