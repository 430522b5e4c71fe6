import { type Estimate, estimate } from "./sampling.ts";
import type { Budget, Cell, Table } from "./topic.ts";

function show(cell: Cell): string {
  if (cell === undefined) return "";
  if (typeof cell === "string") return cell.replaceAll("|", "\\|");
  if (typeof cell === "object") return `${show(cell.median)} (${show(cell.low)} to ${show(cell.high)})`;
  return cell.toLocaleString(
    "en-US",
    Math.abs(cell) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

export function grid(rows: Table["rows"]): string {
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const lines = [headings, ...rows.map((row) => headings.map((heading) => show(row[heading])))];
  const widths = headings.map((_, column) => Math.max(3, ...lines.map((cells) => cells[column]?.length ?? 0)));
  return lines
    .toSpliced(
      1,
      0,
      widths.map((width) => "-".repeat(width)),
    )
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

const asEstimate = (figure: number | Estimate): Estimate => (typeof figure === "number" ? estimate([figure]) : figure);

function budgetRow(budget: Budget): Table["rows"][number] {
  const { name, value, unit } = budget;
  const [bound, limit, sign] = "atMost" in budget ? ["at most", budget.atMost, 1] : ["at least", budget.atLeast, -1];
  const withUnit = (cell: Cell): string => (cell === undefined ? "" : [show(cell), unit].join(" ").trim());
  const row = {
    Budget: name,
    Measured: withUnit(value),
    Limit: limit === undefined ? "" : `${bound} ${withUnit(limit)}`,
  };
  if (value === undefined || limit === undefined) return { ...row, Verdict: "not measured" };
  const [measured, allowed] = [asEstimate(value), asEstimate(limit)];
  const holds = (figure: number, against: number): boolean => sign * figure <= sign * against;
  const isClear = holds(measured.low, allowed.high) === holds(measured.high, allowed.low);
  const verdict = holds(measured.median, allowed.median) ? "met" : "**missed**";
  return { ...row, Verdict: isClear ? verdict : `${verdict}, within noise` };
}

export function markdown({ title, note, rows, budgets = [] }: Table): string {
  const grids = [rows, budgets.map(budgetRow)].filter((lines) => lines.length > 0).map(grid);
  return `${[`### ${title}`, ...(note ? [note] : []), ...grids].join("\n\n")}\n`;
}
