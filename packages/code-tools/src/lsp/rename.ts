import { inBatches } from "@omo/core";
import type { Position, PrepareRenameResult, TextEdit, WorkspaceEdit } from "vscode-languageserver-protocol/node";
import type { Rewrite } from "../rewrite.ts";
import { BOM, exactTextOf, LINE_BREAK, type Splice, spliced } from "../source-text.ts";
import { pathOf } from "./connection.ts";
import type { OpenFile } from "./pool.ts";
import { ask, nameAt, type Point, positionIn } from "./queries.ts";
import { loadUsersOf } from "./users.ts";

const MAX_ROUNDS = 4;

/** The name that a rename here would change. Undefined when there is none. */
export async function renameTarget(file: OpenFile, point: Point): Promise<(Point & { name: string }) | undefined> {
  const position = positionIn(file, point);
  const found = await ask<PrepareRenameResult>(file, "textDocument/prepareRename", { position });
  if (!found) return undefined;
  if ("defaultBehavior" in found) return nameAt(file, position);
  const { start, end } = "range" in found ? found.range : found;
  const name = file.document.text.split(LINE_BREAK)[start.line]?.slice(start.character, end.character) ?? "";
  return { name, line: start.line + 1, character: start.character };
}

function editsByFile({ changes = {}, documentChanges }: WorkspaceEdit): Map<string, TextEdit[]> {
  const byFile = new Map<string, TextEdit[]>();
  const listed = documentChanges ?? Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri }, edits }));
  for (const change of listed) {
    const path = "edits" in change ? pathOf(change.textDocument.uri) : undefined;
    if (!path || !("edits" in change))
      throw new Error("Nothing was changed: this rename would also create, move or delete files.");
    byFile.set(path, [...(byFile.get(path) ?? []), ...(change.edits as TextEdit[])]);
  }
  return byFile;
}

function rewriteOf(path: string, before: string, edits: readonly TextEdit[], name: string): Rewrite {
  const breaks = [...before.matchAll(new RegExp(LINE_BREAK, "g"))];
  const starts = [before.startsWith(BOM) ? 1 : 0, ...breaks.map(({ index, 0: text }) => index + text.length)];
  const offsetOf = ({ line, character }: Position): number =>
    Math.min((starts[line] ?? before.length) + character, breaks[line]?.index ?? before.length);
  const splices = new Map<string, Splice>();
  for (const { range, newText: text } of edits) {
    const [start, end] = [offsetOf(range.start), offsetOf(range.end)];
    const old = before.slice(start, end);
    // A server that counts lines or characters in its own way would otherwise damage the file.
    const isInsertion = range.start.line === range.end.line && range.start.character === range.end.character;
    if (!isInsertion && !old.toLowerCase().includes(name.toLowerCase()))
      throw new Error(`Nothing was changed: the server's edit at ${path}:${range.start.line + 1} is not on "${name}".`);
    splices.set(`${start} ${end} ${text}`, { start, end, text });
  }
  return { path, before, after: spliced(before, [...splices.values()]), edits: splices.size };
}

/** What the rename would do to each file. It writes nothing. */
export async function planRename(file: OpenFile, point: Point, newName: string): Promise<Rewrite[]> {
  const { documents, read } = file;
  const position = positionIn(file, point);
  const { name } = nameAt(file, position);
  await loadUsersOf(file, position, name);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const edit = await ask<WorkspaceEdit>(file, "textDocument/rename", { position, newName });
    const byFile = [...editsByFile(edit ?? {})];
    if (byFile.length === 0) throw new Error("There is nothing here that the language server can rename.");
    const texts = await inBatches(byFile, async ([path]) => exactTextOf(await read(path), path));
    // Servers differ on whether a BOM on disk is a character, so they are handed such a file without it.
    const unsure = byFile.filter(([path], index) => texts[index]?.startsWith(BOM) && !documents.isOpen(path));
    for (const [path] of unsure) await documents.open(path, read);
    if (unsure.length === 0)
      return byFile.map(([path, edits], index) => rewriteOf(path, texts[index] as string, edits, name));
  }
  throw new Error("Nothing was changed: the files keep changing. Try again.");
}
