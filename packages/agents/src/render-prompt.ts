const NEEDS = / <!-- needs ([\w-]+) -->$/;
/** Marks what the system prompt of any coding host says too. */
export const BASICS = "basics";

/**
 * Joins a prompt's sections. A line that ends in `<!-- needs x -->` is left out when the agent has no tool, command,
 * hook or colleague `x`; on a section's first line, the mark covers the whole section.
 */
export function renderPrompt(sections: readonly string[], has: (name: string) => boolean): string {
  const applies = (line: string): boolean => {
    const needed = NEEDS.exec(line)?.[1];
    return needed === undefined || has(needed);
  };
  return sections
    .map((section) => section.trim().split("\n"))
    .filter(([first = ""]) => applies(first))
    .map((lines) =>
      lines
        .filter(applies)
        .map((line) => line.replace(NEEDS, ""))
        .join("\n"),
    )
    .join("\n\n");
}
