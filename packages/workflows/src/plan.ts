export interface PlanProgress {
  done: number;
  total: number;
}

const FENCE = /^\s*(?:[-*+]\s+)?(`{3,}|~{3,})(.*)$/;
// A box under another item is indented by at least two columns. `[~]` and `[/]` mark an item that is under way.
const ITEM = /^ ?(?:[-*+]|\d+[.)])[ \t]+\[([ xX~/]?)\](?![(:[])/;

function* outsideFencesAndComments(lines: readonly string[]): Generator<string> {
  let fence: string | undefined;
  let inComment = false;
  for (const line of lines) {
    const [, marks, rest = ""] = FENCE.exec(line) ?? [];
    if (fence) {
      if (marks?.startsWith(fence) && !rest.trim()) fence = undefined;
    } else if (inComment || /^\s*<!--/.test(line)) inComment = !line.includes("-->");
    else if (marks && !rest.includes("`")) fence = marks;
    else yield line;
  }
}

/** Counts a plan's boxes: those at the top level, outside code fences and comments. */
export function planProgress(text: string): PlanProgress {
  const lines = text
    .replace(/^\uFEFF/, "")
    .replaceAll("\u00A0", " ")
    .split(/\r\n?|\n/);
  const boxes = [...outsideFencesAndComments(lines)].flatMap((line) => ITEM.exec(line)?.[1] ?? []);
  return { done: boxes.filter((box) => box.toLowerCase() === "x").length, total: boxes.length };
}
