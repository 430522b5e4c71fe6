export interface PlanProgress {
  done: number;
  total: number;
}

const FENCE = /^\s*(?:[-*+]\s+)?(`{3,}|~{3,})(.*)$/;
// A box under another item is indented by at least two columns. `[~]` and `[/]` mark an item that is under way.
const ITEM = /^ ?(?:[-*+]|\d+[.)])[ \t]+\[([ xX~/]?)\](?![(:[])/;

/** Counts a plan's boxes: those at the top level, outside code fences. */
export function planProgress(text: string): PlanProgress {
  const progress = { done: 0, total: 0 };
  let fence: string | undefined;
  for (const line of text
    .replace(/^\uFEFF/, "")
    .replaceAll("\u00A0", " ")
    .split(/\r\n?|\n/)) {
    const [, marks, rest = ""] = FENCE.exec(line) ?? [];
    if (fence) {
      if (marks?.startsWith(fence) && !rest.trim()) fence = undefined;
    } else if (marks && !rest.includes("`")) fence = marks;
    else {
      const box = ITEM.exec(line)?.[1];
      if (box !== undefined) progress.total++;
      if (box?.toLowerCase() === "x") progress.done++;
    }
  }
  return progress;
}
