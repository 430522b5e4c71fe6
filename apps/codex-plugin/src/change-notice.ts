import { relative } from "node:path";
import type { FileChange } from "@omo/core";

const MAX_LINES = 40;
const MAX_COLUMNS = 200;

export function changeLines({ diff }: FileChange): string[] {
  const lines = diff
    .slice(Math.max(diff.search(/^@@/m), 0))
    .trimEnd()
    .split(/\r?\n/);
  const shown = lines.slice(0, MAX_LINES).map((line) => line.slice(0, MAX_COLUMNS).replace(/\p{Cc}/gu, " "));
  return lines.length > MAX_LINES ? [...shown, `… ${lines.length - MAX_LINES} more lines`] : shown;
}

/** Codex draws a diff only for its own patches, so the user gets ours as a notice. */
export const changeNotice = (change: FileChange, cwd: string): string =>
  [`Edited ${relative(cwd, change.path)}`, ...changeLines(change)].join("\n");
