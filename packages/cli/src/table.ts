/** Rows under their headings, or `none` when there are no rows. */
export const formatList = (headings: readonly string[], rows: readonly (readonly string[])[], none: string): string =>
  rows.length > 0 ? formatTable([headings, ...rows]) : none;

/** Aligns columns, two spaces apart. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  const line = (row: readonly string[]): string =>
    row.map((cell, column) => (column < row.length - 1 ? cell.padEnd(widths[column] ?? 0) : cell)).join("  ");
  return rows.map((row) => line(row).trimEnd()).join("\n");
}
