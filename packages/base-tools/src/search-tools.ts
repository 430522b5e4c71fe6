import { resolve } from "node:path";
import {
  type Action,
  defineTool,
  type HitLine,
  listHits,
  type Session,
  shownPath,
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

const hitOf = ({ number, text }: Line): HitLine =>
  text.endsWith(CUT_MARK) ? { number, text: text.slice(0, -CUT_MARK.length), cut: true } : { number, text };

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
      const { text, quotes } = listHits(
        files.map(([file, lines]) => [file, lines.map(hitOf)]),
        context.session.cwd,
      );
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
      const text = files.map((file) => shownPath(file, context.session.cwd)).join("\n");
      return { text: more ? `${text}\n\nStopped at ${MAX_FILES} files. Narrow the search.` : text || NOTHING };
    },
  });
  return [grep, glob];
}
