import { setTimeout as delay } from "node:timers/promises";
import { inBatches } from "@omo/core";
import {
  type DocumentSymbol,
  ErrorCodes,
  type Location,
  type LocationLink,
  LSPErrorCodes,
  type Position,
  type Range,
  type SymbolInformation,
  SymbolKind,
} from "vscode-languageserver-protocol/node";
import { LINE_BREAK } from "../source-text.ts";
import { pathOf } from "./connection.ts";
import type { OpenFile } from "./pool.ts";
import { filesWith, loadUsersOf } from "./users.ts";

/** `line` counts from 1, and `character` from 0 in UTF-16 units. */
export interface Point {
  line: number;
  character: number;
}

export interface Place extends Point {
  /** A URI, for what is no file. */
  path: string;
}

export interface CodeSymbol extends Place {
  name: string;
  kind: string;
  depth: number;
}

const RETRIED: readonly unknown[] = [LSPErrorCodes.ContentModified, LSPErrorCodes.ServerCancelled];
const NAME = /[\p{ID_Continue}$]+/gu;
const RETRY_MS = 100;

export async function ask<Result>(file: OpenFile, method: string, params: object = {}): Promise<Result | null> {
  const { connection, document } = file;
  for (;;) {
    try {
      return await connection.request(method, { textDocument: { uri: document.uri }, ...params });
    } catch (error) {
      const { code } = error as { code?: number };
      if (code === ErrorCodes.MethodNotFound)
        throw new Error(`The ${connection.launch.server.name} language server does not support ${method}.`);
      if (!RETRIED.includes(code)) throw error;
      await delay(RETRY_MS).then(connection.loaded);
    }
  }
}

export function positionIn({ document, path }: OpenFile, { line, character }: Point): Position {
  const lines = document.text.split(LINE_BREAK);
  const text = lines[line - 1];
  if (text === undefined) throw new Error(`${path} has only ${lines.length} lines.`);
  if (character > text.length) throw new Error(`Line ${line} of ${path} has only ${text.length} characters.`);
  return { line: line - 1, character };
}

export function nameAt({ document }: OpenFile, { line, character }: Position): Point & { name: string } {
  const names = [...(document.text.split(LINE_BREAK)[line] ?? "").matchAll(NAME)];
  const found = names.find(({ index, 0: name }) => index <= character && character <= index + name.length);
  return { name: found?.[0] ?? "", line: line + 1, character: found?.index ?? character };
}

export const placeOf = (uri: string, { start }: Range): Place => ({
  path: pathOf(uri) ?? uri,
  line: start.line + 1,
  character: start.character,
});

export async function definitionsOf(file: OpenFile, point: Point): Promise<Place[]> {
  const position = positionIn(file, point);
  const found = await ask<Location | (Location | LocationLink)[]>(file, "textDocument/definition", { position });
  return [found ?? []]
    .flat()
    .map((each) =>
      "uri" in each ? placeOf(each.uri, each.range) : placeOf(each.targetUri, each.targetSelectionRange),
    );
}

export async function referencesTo(file: OpenFile, point: Point, includeDeclaration = true): Promise<Place[]> {
  const position = positionIn(file, point);
  await loadUsersOf(file, position, nameAt(file, position).name);
  const params = { position, context: { includeDeclaration } };
  const found = await ask<Location[]>(file, "textDocument/references", params);
  return (found ?? []).map(({ uri, range }) => placeOf(uri, range));
}

type Reported = DocumentSymbol | SymbolInformation;

const KINDS = new Map<number, string>(Object.entries(SymbolKind).map(([name, kind]) => [kind, name.toLowerCase()]));
const HOLD_VARIABLES: readonly number[] = [SymbolKind.Function, SymbolKind.Method];
const MAX_OUTLINED = 100;

const startOf = (symbol: Reported, uri: string): Place =>
  "location" in symbol ? placeOf(symbol.location.uri, symbol.location.range) : placeOf(uri, symbol.selectionRange);

const symbolOf = (symbol: Reported, uri: string, depth = 0): CodeSymbol => ({
  ...startOf(symbol, uri),
  name: symbol.name,
  kind: KINDS.get(symbol.kind) ?? "symbol",
  depth,
});

async function outlineOf(file: OpenFile, withLocals: boolean): Promise<CodeSymbol[]> {
  const { uri } = file.document;
  const flatten = (symbols: readonly Reported[], depth: number): CodeSymbol[] =>
    symbols
      .toSorted((a, b) => startOf(a, uri).line - startOf(b, uri).line)
      .flatMap((symbol) => {
        const children = ("children" in symbol && symbol.children) || [];
        const hidesLocals = !withLocals && HOLD_VARIABLES.includes(symbol.kind);
        const shown = hidesLocals ? children.filter(({ kind }) => kind !== SymbolKind.Variable) : children;
        return [symbolOf(symbol, uri, depth), ...flatten(shown, depth + 1)];
      });
  return flatten((await ask<Reported[]>(file, "textDocument/documentSymbol")) ?? [], 0);
}

/** pyright parses every file for each search, and clangd knows only those that it has loaded. */
async function fromOutlines(file: OpenFile, query: string): Promise<CodeSymbol[]> {
  const { connection, documents, read } = file;
  const { family } = connection.launch.server;
  const paths = family === "pyright" || family === "clangd" ? filesWith(query, file, MAX_OUTLINED) : undefined;
  // All are opened first, since each opening makes pyright start over.
  const opened = await inBatches(paths ?? [], (path) => documents.open(path, read).catch(() => undefined));
  const outlines = await inBatches(opened, async (document) =>
    document ? outlineOf({ ...file, document }, false) : [],
  );
  return outlines
    .flat()
    .filter(({ name }) => name.toLowerCase().includes(query.toLowerCase()))
    .sort((a, b) => a.name.length - b.name.length);
}

/** The file's own symbols in order, or with a query those of the workspace. */
export async function symbolsOf(file: OpenFile, query?: string): Promise<CodeSymbol[]> {
  if (query === undefined) return outlineOf(file, true);
  const outlined = await fromOutlines(file, query);
  if (outlined.length > 0) return outlined;
  const found = await ask<Reported[]>(file, "workspace/symbol", { query });
  return (found ?? []).map((symbol) => symbolOf(symbol, file.document.uri));
}
