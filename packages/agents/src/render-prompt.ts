const NEEDS = / <!-- needs (\w+) ?([\w-]*) -->$/;

/** What a line of a prompt speaks of. `basics` marks what the system prompt of any coding host says too. */
export interface Need {
  kind: "tool" | "command" | "hook" | "agent" | "basics";
  name: string;
}

/**
 * Joins a prompt's sections. A line that ends in `<!-- needs kind name -->` is left out when the agent lacks that;
 * on a section's first line, the mark covers the whole section.
 */
export function renderPrompt(sections: readonly string[], has: (need: Need) => boolean): string {
  const applies = (line: string): boolean => {
    const [, kind, name] = NEEDS.exec(line) ?? [];
    return kind === undefined || has({ kind, name } as Need);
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
