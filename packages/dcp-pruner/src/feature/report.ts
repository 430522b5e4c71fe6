import { relative } from "node:path";
import type { Reason } from "../entry.ts";
import type { Pruned } from "../pruner.ts";

const WHY: Record<Reason, string> = {
  repeated: "output, as it was called again",
  "read-back": "input, as the file was read since",
  failed: "input, as it failed",
  old: "output, as it is old or out of date",
  "old-change": "input, as it is old or out of date",
  overflow: "output cut, as the context overflowed",
};
const MOST_CHARS = 60;

function subjectOf({ exchange: { actions, input } }: Pruned, cwd: string): string {
  const [action] = actions;
  const argument = Object.values(Object(input)).find((value) => typeof value === "string") ?? "";
  const subject = action && "path" in action && action.kind !== "search" ? relative(cwd, action.path) : argument;
  // It goes to a terminal.
  const line = subject.slice(0, MOST_CHARS).replace(/[\p{C}\s]+/gu, " ");
  return subject.length > MOST_CHARS ? `${line}…` : line;
}

export function describeBatch(batch: readonly Pruned[], detailed: boolean, cwd: string): string {
  const calls = new Set(batch.map(({ exchange }) => exchange.id)).size;
  const tokens = Math.round(batch.reduce((sum, pruned) => sum + pruned.tokens, 0)).toLocaleString("en");
  const summary = `Pruned ${calls} tool ${calls === 1 ? "call" : "calls"}, about ${tokens} tokens.`;
  const lines = detailed ? batch.map((each) => `- ${each.tool} ${subjectOf(each, cwd)}: ${WHY[each.reason]}`) : [];
  return [summary, ...lines].join("\n");
}
