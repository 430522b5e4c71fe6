import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import {
  type Action,
  defineTool,
  type HitLine,
  inBatches,
  listHits,
  type Session,
  shownPath,
  type Tool,
  type ToolContext,
  type ToolResult,
} from "@omo/core";
import * as z from "zod";
import { applyRewrites, counted } from "../rewrite.ts";
import { LINE_BREAK, textOf } from "../source-text.ts";
import { hitLine, MAX_HITS, pathIn, type ToolOptions, visibility } from "../tool-options.ts";
import { diagnosticsOf } from "./diagnostics.ts";
import type { LanguageServers, OpenFile } from "./pool.ts";
import { definitionsOf, nameAt, type Place, placeOf, positionIn, referencesTo, symbolsOf } from "./queries.ts";
import { planRename, renameTarget } from "./rename.ts";
import { mentioning } from "./users.ts";

type Hit = Place & { note?: string };
type InFile = { filePath: string };

const SEVERITIES = ["error", "warning", "information", "hint"] as const;
const MAX_LEFT = 5;
const MAX_MESSAGE_LENGTH = 1000;
const inFile = z.object({ filePath: z.string().min(1) });
const atPoint = inFile.extend({
  line: z.int().min(1).describe("From 1"),
  character: z.int().min(0).describe("From 0, anywhere in the name"),
});

const byPlace = (a: Place, b: Place): number =>
  a.path === b.path ? a.line - b.line || a.character - b.character : a.path < b.path ? -1 : 1;

export function lspTools(servers: LanguageServers, options: ToolOptions): Tool[] {
  const pathOf = ({ filePath }: InFile, session: Session): string => pathIn(session, filePath, options);
  const reads = (input: InFile, session: Session): Action[] => [{ kind: "read", path: pathOf(input, session) }];
  const query = { like: "lsp", readOnly: true, actions: reads };
  const troubles = new WeakMap<ToolContext, string | undefined>();

  /** A server that could not load the workspace still answers, with too little. */
  const withTrouble = (tool: Tool): Tool => ({
    ...tool,
    async run(input, context): Promise<ToolResult> {
      const result = await tool.run(input, context);
      const trouble = troubles.get(context);
      return trouble
        ? { ...result, text: `${result.text}\n\nThis may be incomplete. The server reports: ${trouble}` }
        : result;
    },
  });

  function withFile<Result>(
    input: InFile,
    context: ToolContext,
    job: (file: OpenFile) => Promise<Result>,
    edits = false,
  ): Promise<Result> {
    const { session, files, confine, signal } = context;
    const path = pathOf(input, session);
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no file at ${path}.`);
    return servers.withFile(path, { root: session.root, read: files.read, confine, signal, edits }, (file) =>
      job(file).finally(() => troubles.set(context, file.connection.trouble())),
    );
  }

  /** Hits in a file that the session may not read keep their place, and nothing else. */
  async function show(all: readonly Hit[], input: InFile, context: ToolContext, limit = MAX_HITS): Promise<ToolResult> {
    const { session, files } = context;
    const mayShow = visibility(session, [pathOf(input, session)], options);
    const byFile = new Map<string, Hit[]>();
    for (const hit of all.slice(0, limit)) byFile.get(hit.path)?.push(hit) ?? byFile.set(hit.path, [hit]);
    const bare: string[] = [];
    const listed = await inBatches([...byFile], async ([path, hits]): Promise<[string, HitLine[]][]> => {
      const bytes = isAbsolute(path) && mayShow(path) ? await files.read(path).catch(() => undefined) : undefined;
      if (!bytes) {
        const name = isAbsolute(path) ? shownPath(path, session.cwd) : path;
        bare.push(...hits.map(({ line, character }) => `${name}:${line}:${character}`));
        return [];
      }
      const lines = textOf(bytes).split(LINE_BREAK);
      const notes = new Map<number, string[]>();
      for (const { line, note = [] } of hits.toSorted(byPlace)) notes.set(line, (notes.get(line) ?? []).concat(note));
      return [[path, [...notes].map(([line, below]) => hitLine(line, lines[line - 1] ?? "", below.join("\n")))]];
    });
    const { text, quotes } = listHits(listed.flat(), session.cwd);
    const more = all.length > limit ? `Showing ${limit} of ${all.length}.` : "";
    return { text: [text, bare.join("\n"), more].filter(Boolean).join("\n\n"), quotes };
  }

  return [
    defineTool({
      ...query,
      name: "lsp_goto_definition",
      description: "Find where the symbol at a position is defined.",
      input: atPoint,
      async run(input, context): Promise<ToolResult> {
        const places = await withFile(input, context, (file) => definitionsOf(file, input));
        const hits = places.map((place) => ({ ...place, note: `  at character ${place.character}` }));
        return hits.length > 0 ? show(hits, input, context) : { text: "No definition found at this position." };
      },
    }),
    defineTool({
      ...query,
      name: "lsp_find_references",
      description: "Find every use of the symbol at a position.",
      input: atPoint.extend({ includeDeclaration: z.boolean().default(true) }),
      async run(input, context): Promise<ToolResult> {
        const places = await withFile(input, context, (file) => referencesTo(file, input, input.includeDeclaration));
        return places.length > 0 ? show(places.sort(byPlace), input, context) : { text: "No references found." };
      },
    }),
    defineTool({
      ...query,
      name: "lsp_symbols",
      description:
        "Outline a file, or search its workspace for symbols by name. For that, filePath is any file of the language.",
      input: inFile.extend({
        scope: z.enum(["document", "workspace"]).default("document"),
        query: z.string().optional(),
        limit: z.int().min(1).max(1000).default(50),
      }),
      async run(input, context): Promise<ToolResult> {
        const { scope, query: name, limit } = input;
        if (scope === "workspace" && !name) throw new Error("The workspace scope needs a query.");
        const found = await withFile(input, context, (file) =>
          symbolsOf(file, scope === "workspace" ? name : undefined),
        );
        const mayShow = visibility(context.session, [pathOf(input, context.session)], options);
        const symbols = found.filter((symbol) =>
          scope === "workspace" ? mayShow(symbol.path) : symbol.name.toLowerCase().includes(name?.toLowerCase() ?? ""),
        );
        if (symbols.length === 0) return { text: "No symbols found." };
        if (scope === "workspace")
          return show(
            symbols.map((each) => ({ ...each, note: `  ${each.kind} ${each.name}` })),
            input,
            context,
            limit,
          );
        // When not all fit, the outer ones say the most about a file.
        const kept = new Set(symbols.toSorted((a, b) => a.depth - b.depth).slice(0, limit));
        const lines = symbols
          .filter((symbol) => kept.has(symbol))
          .map((each) => `${"  ".repeat(each.depth)}${each.kind} ${each.name} ${each.line}:${each.character}`);
        if (symbols.length > limit) lines.push(`Showing ${limit} of ${symbols.length}.`);
        return { text: lines.join("\n") };
      },
    }),
    defineTool({
      ...query,
      name: "lsp_diagnostics",
      description: "List a file's errors and warnings, as it is on disk now.",
      input: inFile.extend({ severity: z.enum([...SEVERITIES, "all"]).default("all") }),
      async run(input, context): Promise<ToolResult> {
        const all = await withFile(input, context, diagnosticsOf);
        const path = pathOf(input, context.session);
        const hits = all
          .toSorted((a, b) => (a.severity ?? 1) - (b.severity ?? 1))
          .flatMap(({ range, severity = 1, message, code }) => {
            const level = SEVERITIES[severity - 1];
            if (input.severity !== "all" && input.severity !== level) return [];
            const said = (typeof message === "string" ? message : message.value).slice(0, MAX_MESSAGE_LENGTH);
            const note = `${level} at character ${range.start.character}: ${said}${code ? ` (${code})` : ""}`;
            return { ...placeOf("", range), path, note: note.replace(/^/gm, "  ") };
          });
        if (hits.length > 0) return show(hits, input, context);
        const others = `None of severity ${input.severity}, and ${counted(all.length, "other")}.`;
        return { text: all.length > 0 ? others : "No problems found." };
      },
    }),
    defineTool({
      ...query,
      name: "lsp_prepare_rename",
      description: "Check whether the symbol at a position can be renamed.",
      input: atPoint,
      async run(input, context): Promise<ToolResult> {
        const target = await withFile(input, context, (file) => renameTarget(file, input));
        if (!target) return { text: "Nothing at this position can be renamed." };
        return { text: `"${target.name}" at ${target.line}:${target.character} can be renamed.` };
      },
    }),
    defineTool({
      name: "lsp_rename",
      like: "edit",
      description: "Rename the symbol at a position in every file that uses it. Changes all of them or none.",
      input: atPoint.extend({ newName: z.string().regex(/^\S+$/, "A name has no spaces") }),
      actions: reads,
      async run(input, context): Promise<ToolResult> {
        const { rewrites, mentions } = await withFile(
          input,
          context,
          async (file) => {
            const rewrites = await planRename(file, input, input.newName);
            const touched = new Set(rewrites.map(({ path }) => path));
            const holdsName = mentioning(nameAt(file, positionIn(file, input)).name);
            const mayShow = visibility(context.session, [], options);
            return {
              rewrites,
              mentions: file.documents
                .sources()
                .filter((path) => !touched.has(path) && holdsName(path) && mayShow(path)),
            };
          },
          true,
        );
        const result = await applyRewrites(rewrites, context, { ...options, what: `a rename to ${input.newName}` });
        // The files were searched outside the host's sandbox, which may close some of them.
        const readable = await inBatches(mentions.slice(0, MAX_LEFT), (path) =>
          context.files.read(path).then(
            () => [path],
            () => [],
          ),
        );
        const left = readable.flat();
        if (left.length === 0) return result;
        const some = left.map((path) => shownPath(path, context.session.cwd));
        const note = "The old name is still in these files, which the server did not link to it";
        return {
          ...result,
          text: `${result.text}\n${note}: ${some.join(", ")}${mentions.length > MAX_LEFT ? " and more" : ""}`,
        };
      },
    }),
  ].map(withTrouble);
}
