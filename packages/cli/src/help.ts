import type { Command, CommandEntry, Edition } from "./command.ts";
import { formatTable } from "./table.ts";

export function overview(
  edition: Pick<Edition, "name" | "usage">,
  entries: Readonly<Record<string, CommandEntry>>,
): string {
  const rows = Object.entries(entries).map(([name, { summary }]) => [`  ${name}`, summary]);
  return [
    edition.usage ?? `Usage: ${edition.name} <command> [options]`,
    `Commands:\n${formatTable(rows)}`,
    `\`${edition.name} <command> --help\` lists a command's options.`,
  ].join("\n\n");
}

export function commandHelp(invocation: string, summary: string, command: Command): string {
  const rows = Object.entries(command.options ?? {}).map(([name, { type, short, value = "value", description }]) => [
    `  ${short ? `-${short}, ` : ""}--${name}${type === "string" ? ` <${value}>` : ""}`,
    description,
  ]);
  const usage = ["Usage:", invocation, command.arguments, rows.length > 0 && "[options]"].filter(Boolean).join(" ");
  return [usage, summary, formatTable(rows)].filter(Boolean).join("\n\n");
}
