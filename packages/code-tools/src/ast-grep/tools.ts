import { existsSync, statSync } from "node:fs";
import {
  type Action,
  defineTool,
  type HitLine,
  listHits,
  type Session,
  type Tool,
  type ToolContext,
  type ToolResult,
} from "@omo/core";
import * as z from "zod";
import { applyRewrites, counted, previewRewrites } from "../rewrite.ts";
import { withoutBom } from "../source-text.ts";
import { hitLine, MAX_HITS, pathIn, type ToolOptions, visibility } from "../tool-options.ts";
import { findMatches, type Match, type Matches, matchesByFile, planReplace } from "./matches.ts";

const MAX_REPLACEMENTS = 100_000;
const MAX_MATCH_LINES = 30;
const MAX_LINES = 600;
const NOTHING =
  "No matches. A pattern must parse as a whole node, such as `function $F($$$) { $$$ }`. Ignored, hidden and protected files are skipped.";

const query = z.object({
  pattern: z.string().min(1).describe("Code in which $NAME stands for one node and $$$ or $$$NAME for any number"),
  lang: z.string().min(1).describe("Such as typescript, tsx, javascript, python, go, rust, java, c, cpp"),
  paths: z.array(z.string()).optional().describe("Files or folders; the working folder by default"),
  globs: z.array(z.string()).optional().describe("A leading ! excludes"),
});
type Query = z.infer<typeof query>;

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

function linesOf(matches: readonly Match[], context: number): HitLine[] {
  const lines = new Map<number, HitLine>();
  for (const { lines: text, range } of matches) {
    const first = Math.max(range.start.line - context, 0) + 1;
    const all = withoutBom(text)
      .replace(/\r?\n?$/, "")
      .split(/\r?\n/);
    const shown = all.slice(0, MAX_MATCH_LINES + 2 * context);
    for (const [index, line] of shown.entries()) {
      const left = index === shown.length - 1 ? all.length - shown.length : 0;
      lines.set(
        first + index,
        hitLine(first + index, line, left > 0 ? `  and ${counted(left, "more line")}` : undefined),
      );
    }
  }
  return [...lines.values()].sort((a, b) => a.number - b.number);
}

export function astGrepTools(options: ToolOptions): Tool[] {
  function pathsOf({ paths }: Query, session: Session): string[] {
    return [...new Set((paths?.length ? paths : ["."]).map((path) => pathIn(session, path, options)))];
  }

  // Searching one file is reading it, which the user can be asked about.
  const actions = (input: Query, session: Session): Action[] =>
    pathsOf(input, session).map((path) => ({ kind: isFile(path) ? "read" : "search", path }));

  function find(input: Query, { session, confine, signal }: ToolContext, limit: number): Promise<Matches> {
    const paths = pathsOf(input, session);
    const missing = paths.find((path) => !existsSync(path));
    if (missing) throw new Error(`There is no ${missing}.`);
    const mayShow = visibility(session, paths, options);
    return findMatches({ ...input, paths }, { ...options, cwd: session.cwd, limit, mayShow, confine, signal });
  }

  const joined = (...parts: (string | false)[]): string => parts.filter(Boolean).join("\n\n");

  return [
    defineTool({
      name: "ast_grep_search",
      like: "grep",
      readOnly: true,
      description: "Search code by its syntax tree.",
      input: query.extend({ context: z.int().min(0).max(20).default(0).describe("Lines around each match") }),
      actions,
      async run(input, context): Promise<ToolResult> {
        const { matches, more, warnings } = await find(input, context, MAX_HITS);
        let room = MAX_LINES;
        const files = [...matchesByFile(matches)].flatMap(([path, found]): [string, HitLine[]][] => {
          const lines = linesOf(found, input.context);
          const kept = lines.slice(0, Math.max(room, 0));
          room -= lines.length;
          return kept.length > 0 ? [[path, kept]] : [];
        });
        const { text, quotes } = listHits(files, context.session.cwd);
        return {
          text: joined(text || NOTHING, (more || room < 0) && "There are more. Narrow the search.", warnings),
          quotes,
        };
      },
    }),
    defineTool({
      name: "ast_grep_replace",
      like: "edit",
      description:
        "Rewrite code by its syntax tree. Only shows the diff, unless dryRun is false; then it changes every matching file or none.",
      input: query.extend({
        rewrite: z.string().describe("May use the pattern's $NAME and $$$NAME"),
        dryRun: z.boolean().default(true),
      }),
      actions,
      async run(input, context): Promise<ToolResult> {
        const variables = (code: string): string[] => code.match(/\$\$\$(?:[A-Z_][A-Z\d_]*)?|\$[A-Z_][A-Z\d_]*/g) ?? [];
        // A name that starts with `_` matches without capturing.
        const bound = variables(input.pattern).filter((variable) => /[$][A-Z]/.test(variable));
        // ast-grep would put nothing in its place, and so delete code.
        const unbound = variables(input.rewrite).find((variable) => !bound.includes(variable));
        if (unbound)
          throw new Error(
            `The pattern does not capture ${unbound}. Name it the same in both, with no leading _, as in $$$ARGS.`,
          );
        const { matches, more, warnings } = await find(input, context, MAX_REPLACEMENTS);
        if (more) throw new Error(`Nothing was changed: there are over ${MAX_REPLACEMENTS} matches. Narrow the paths.`);
        if (matches.length === 0) return { text: joined(NOTHING, warnings) };
        const { rewrites, nested } = await planReplace(matches, context.files.read);
        const result = input.dryRun
          ? { text: previewRewrites(rewrites, context.session.cwd) }
          : await applyRewrites(rewrites, context, { ...options, what: "an ast_grep_replace" });
        const left = nested > 0 && `Left alone inside other matches: ${nested}. Run it again for those.`;
        return { ...result, text: joined(result.text, left, warnings) };
      },
    }),
  ];
}
