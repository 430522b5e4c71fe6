import { renderDiff } from "@earendil-works/pi-coding-agent";
import { printable } from "../printable.ts";

/** A unified diff in the numbered, coloured form that pi gives its own edits. */
export function drawDiff(unified: string): string {
  const rows: { sign: string; line?: number; text: string }[] = [];
  let at: { before: number; after: number } | undefined;
  for (const row of printable(unified).split("\n")) {
    const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(row);
    const [sign = "", text] = [row[0], row.slice(1)];
    if (hunk) {
      if (at) rows.push({ sign: " ", text: "..." });
      at = { before: Number(hunk[1]), after: Number(hunk[2]) };
    } else if (at && sign !== "" && " +-".includes(sign)) {
      rows.push({ sign, line: sign === "-" ? at.before : at.after, text });
      if (sign !== "+") at.before++;
      if (sign !== "-") at.after++;
    }
  }
  const width = String(Math.max(at?.before ?? 0, at?.after ?? 0)).length;
  return renderDiff(
    rows.map(({ sign, line = "", text }) => `${sign}${String(line).padStart(width)} ${text}`).join("\n"),
  );
}
