import type { Call, Quote, ToolResult } from "@omo/core";

const CUT_SHORT = /\.\.\. \(line truncated to \d+ chars\)$/;
/** What precedes a file's first line in OpenCode 1 and in OpenCode 2. A folder's listing has neither. */
const READ_HEADER = /^(?:<path>[^\n]*<\/path>\n<type>file<\/type>\n<content>|Read file [^\n]*, lines \d+-\d+)\n/;

const shown = (line: string): string => line.replace(/\r$/, "").replace(CUT_SHORT, "");

function readQuotes(text: string, path: string): Quote[] {
  const start = READ_HEADER.exec(text)?.[0].length;
  if (start === undefined) return [];
  const firstLine = Number.parseInt(text.slice(start, start + 20), 10);
  const lines: string[] = [];
  let next = start;
  for (const line of text.slice(start).split("\n")) {
    const prefix = `${firstLine + lines.length}: `;
    if (!line.startsWith(prefix)) break;
    lines.push(shown(line.slice(prefix.length)));
    next += line.length + 1;
  }
  return lines.length > 0 ? [{ path, firstLine, lines, start, end: next - 1 }] : [];
}

function grepQuotes(text: string): Quote[] {
  const quotes: Quote[] = [];
  let path: string | undefined;
  let start = 0;
  for (const line of text.split("\n")) {
    const hit = /^ {2}Line (\d+): /.exec(line);
    if (hit && path) {
      const lines = [shown(line.slice(hit[0].length))];
      quotes.push({ path, firstLine: Number(hit[1]), lines, start, end: start + line.length });
    } else if (line.endsWith(":")) path = line.slice(0, -1);
    start += line.length + 1;
  }
  return quotes;
}

export function isWholeRead({ tool, input }: Pick<Call, "tool" | "input">, { text, failed }: ToolResult): boolean {
  if (tool !== "read" || failed || Object(input).offset > 1 || !READ_HEADER.test(text)) return false;
  const reachesEnd = text.startsWith("<")
    ? text.includes("\n(End of file - total")
    : !text.includes("\n[Output truncated.");
  return reachesEnd && !text.includes("... (line truncated to ");
}

/** The stretches of a host tool's output that show lines of files. */
export function quotesOf({ tool, actions: [action] }: Call, text: string): Quote[] | undefined {
  if (tool === "read" && action?.kind === "read") return readQuotes(text, action.path);
  return tool === "grep" ? grepQuotes(text) : undefined;
}
