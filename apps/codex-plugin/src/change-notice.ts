import { relative } from "node:path";
import type { FileChange } from "@omo/core";

const MAX_LINES = 40;
const MAX_COLUMNS = 200;

/** Codex draws a diff only for its own patches, so the user gets ours as a notice. */
export function changeNotice({ path, diff }: FileChange, cwd: string): string {
  const lines = diff
    .slice(Math.max(diff.search(/^@@/m), 0))
    .trimEnd()
    .split(/\r?\n/);
  const shown = lines.slice(0, MAX_LINES).map((line) => line.slice(0, MAX_COLUMNS).replace(/\p{Cc}/gu, " "));
  const rest = lines.length > MAX_LINES ? [`… ${lines.length - MAX_LINES} more lines`] : [];
  return [`Edited ${relative(cwd, path)}`, ...shown, ...rest].join("\n");
}
