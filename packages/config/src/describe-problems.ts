import type { Problem } from "./problem.ts";

const MAX_PROBLEMS = 5;
const MAX_KEYS = 12;

/** Escapes what could move a terminal's cursor or reorder its text, so that a project cannot hide what it runs. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (mark) =>
    mark === "\n" ? "\\n" : `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function describeProblem({ file, line, key, message }: Problem): string {
  return printable([line ? `${file}:${line}` : file, key, message].filter(Boolean).join(": "));
}

function describeUnsupported(problems: readonly Problem[], limit: number): string[] {
  const keysByFile = new Map<string, Set<string>>();
  for (const { file, key } of problems) {
    const general = key.replace(/\b(agents?|categories)\.[^.]+\.(?=.)/, "$1.*.");
    keysByFile.set(file, (keysByFile.get(file) ?? new Set<string>()).add(general));
  }
  return [...keysByFile].map(([file, keys]) => {
    const more = keys.size > limit ? ` and ${keys.size - limit} more` : "";
    return printable(`${file}: not supported by omo, so ignored: ${[...keys].slice(0, limit).join(", ")}${more}`);
  });
}

/** The problems in a few lines, the gravest first; or every one, with `all`. Undefined when there are none. */
export function describeProblems(problems: readonly Problem[], { all = false } = {}): string | undefined {
  const ofKind = (kind: Problem["kind"]): Problem[] => problems.filter((problem) => problem.kind === kind);
  const lines = [
    ...(["file", "invalid", "unknown", "notice"] as const).flatMap(ofKind).map(describeProblem),
    ...describeUnsupported(ofKind("unsupported"), all ? Infinity : MAX_KEYS),
  ];
  if (all || lines.length <= MAX_PROBLEMS + 1) return lines.join("\n") || undefined;
  return [...lines.slice(0, MAX_PROBLEMS), `${lines.length - MAX_PROBLEMS} more; \`omo doctor\` lists them.`].join(
    "\n",
  );
}
