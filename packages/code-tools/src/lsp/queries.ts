import { setTimeout as delay } from "node:timers/promises";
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
import { loadUsersOf } from "./users.ts";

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

/** The file's own symbols in order, or with a query those of the workspace. */
export async function symbolsOf(file: OpenFile, query?: string): Promise<CodeSymbol[]> {
  const kinds = new Map<number, string>(Object.entries(SymbolKind).map(([name, kind]) => [kind, name.toLowerCase()]));
  const startOf = (symbol: DocumentSymbol | SymbolInformation): Place =>
    "location" in symbol
      ? placeOf(symbol.location.uri, symbol.location.range)
      : placeOf(file.document.uri, symbol.selectionRange);
  const flatten = (symbols: readonly (DocumentSymbol | SymbolInformation)[], depth: number): CodeSymbol[] =>
    (query === undefined ? symbols.toSorted((a, b) => startOf(a).line - startOf(b).line) : symbols).flatMap(
      (symbol) => [
        { ...startOf(symbol), name: symbol.name, kind: kinds.get(symbol.kind) ?? "symbol", depth },
        ...flatten(("children" in symbol && symbol.children) || [], depth + 1),
      ],
    );
  const method = query === undefined ? "textDocument/documentSymbol" : "workspace/symbol";
  return flatten((await ask<DocumentSymbol[]>(file, method, { query })) ?? [], 0);
}
