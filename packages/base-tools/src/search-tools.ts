import { isAbsolute, relative, resolve } from "node:path";
import {
  type Action,
  defineTool,
  type Quote,
  type Session,
  type Tool,
  type ToolContext,
  type ToolResult,
} from "@omo/core";
import * as z from "zod";
import { type Area, areaOf, CUT_MARK, findFiles, findText, isFile, type Line, type SearchOptions } from "./search.ts";

const MAX_LINES = 200;
const MAX_FILES = 200;
const MAX_CONTEXT = 20;
const NOTHING = "Nothing found. Ignored and protected files are skipped unless path names them.";

export interface SearchToolOptions {
  home: string;
  /** Tests whether the session may see a file without being asked. */
  readFilter?(session: Session): (path: string) => boolean;
}

function shown(path: string, { cwd }: Session): string {
  const route = relative(cwd, path);
  return route.startsWith("..") || isAbsolute(route) ? path : route;
}

/** Each run of consecutive lines is a quote. */
function listing(files: [string, Line[]][], session: Session): { text: string; quotes: Quote[] } {
  let text = "";
  const quotes: Quote[] = [];
  for (const [path, found] of files) {
    text += `${text && "\n\n"}${shown(path, session)}`;
    let lines: string[] = [];
    for (const [index, { number, text: line }] of found.entries()) {
      text += "\n";
      if (found[index - 1]?.number !== number - 1) {
        lines = [];
        quotes.push({ path, firstLine: number, lines, start: text.length, end: text.length });
      }
      const isCut = line.endsWith(CUT_MARK);
      lines.push(isCut ? line.slice(0, -CUT_MARK.length) : line);
      text += `${number}: ${lines.at(-1)}${isCut ? "…" : ""}`;
      (quotes.at(-1) as Quote).end = text.length;
    }
  }
  return { text, quotes };
}

export function searchTools({ home, readFilter }: SearchToolOptions): Tool[] {
  const expanded = (path: string): string => path.replace(/^~(?=[/\\]|$)/, () => home);
  const areaIn = ({ cwd }: Session, path = "", glob?: string): Area =>
    areaOf(resolve(cwd, expanded(path)), glob && expanded(glob));
  // Searching one file is reading it, which the user can be asked about.
  const actionsOn = ({ path }: Area): Action[] => [{ kind: isFile(path) ? "read" : "search", path }];
  const optionsFor = ({ path }: Area, { session, signal }: ToolContext, limit: number): SearchOptions => ({
    limit,
    signal,
    mayShow: isFile(path) ? undefined : readFilter?.(session),
  });

  const grep = defineTool({
    name: "grep",
    description: "Search file contents by regex.",
    readOnly: true,
    input: z.object({
      pattern: z.string(),
      path: z.string().optional(),
      include: z.string().optional().describe("Glob"),
      context: z.int().optional(),
    }),
    actions: ({ path, include }, session) => actionsOn(areaIn(session, path, include)),
    async run({ pattern, path, include, context: around = 0 }, context): Promise<ToolResult> {
      const area = areaIn(context.session, path, include);
      const query = { pattern, context: Math.min(Math.max(around, 0), MAX_CONTEXT) };
      const { files, more } = await findText(query, area, optionsFor(area, context, MAX_LINES));
      const { text, quotes } = listing(files, context.session);
      return { text: more ? `${text}\n\nStopped at ${MAX_LINES} lines. Narrow the search.` : text || NOTHING, quotes };
    },
  });

  const glob = defineTool({
    name: "glob",
    description: "Find files by glob.",
    readOnly: true,
    input: z.object({ pattern: z.string(), path: z.string().optional() }),
    actions: ({ path, pattern }, session) => actionsOn(areaIn(session, path, pattern)),
    async run({ pattern, path }, context): Promise<ToolResult> {
      const area = areaIn(context.session, path, pattern);
      const { files, more } = await findFiles(area, optionsFor(area, context, MAX_FILES));
      const text = files.map((file) => shown(file, context.session)).join("\n");
      return { text: more ? `${text}\n\nStopped at ${MAX_FILES} files. Narrow the search.` : text || NOTHING };
    },
  });
  return [grep, glob];
}
