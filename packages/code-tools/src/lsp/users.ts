import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { inBatches } from "@omo/core";
import type { Position } from "vscode-languageserver-protocol/node";
import type { OpenFile } from "./pool.ts";
import { hasCompiler, isLocal, projectOf } from "./typescript.ts";

const MAX_LOOSE_FILES = 500;
/** Each costs clangd a compilation. */
const MAX_C_FILES = 100;
/** Larger files are generated. */
const MAX_BYTES = 2 ** 20;

function holding(pattern: RegExp): (path: string) => boolean {
  return (path) => {
    try {
      const stats = statSync(path);
      return stats.isFile() && stats.size <= MAX_BYTES && pattern.test(readFileSync(path, "utf8"));
    } catch {
      return false;
    }
  };
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Tests whether a file holds the name as a whole word. */
export const mentioning = (name: string): ((path: string) => boolean) =>
  name === "" ? (): boolean => false : holding(new RegExp(`(?<![\\w$])${escaped(name)}(?![\\w$])`));

/** The workspace's files that hold the text in any letter case. Undefined when there are more than `limit`. */
export function filesWith(text: string, { documents }: OpenFile, limit: number): string[] | undefined {
  const holds = holding(new RegExp(escaped(text), "i"));
  const found: string[] = [];
  for (const path of documents.sources()) if (holds(path) && found.push(path) > limit) return undefined;
  return found;
}

const tooMany = (name: string, limit: number, list: string): Error =>
  new Error(
    `Over ${limit} files with "${name}" are in no ${list}, so its uses cannot all be found. Search by text instead.`,
  );

async function loadForTypeScript(file: OpenFile, name: string): Promise<void> {
  const mentions = mentioning(name);
  const loaded = new Set((await projectOf(file, file.path)).members);
  let waiting = file.documents.sources().filter((path) => !loaded.has(path) && mentions(path));
  for (let opened = 0, size = 1; waiting.length > 0; waiting = waiting.filter((path) => !loaded.has(path))) {
    if (opened === MAX_LOOSE_FILES) throw tooMany(name, MAX_LOOSE_FILES, "tsconfig.json or jsconfig.json");
    const batch = waiting.splice(0, Math.min(size, MAX_LOOSE_FILES - opened));
    opened += batch.length;
    await inBatches(batch, (path) => file.documents.open(path, file.read));
    const { members, isLoose } = await projectOf(file, batch.at(-1) as string);
    for (const member of members) loaded.add(member);
    // Each question builds the project of loose files again, so ever more of them are opened between two.
    size = isLoose ? 2 * size : 1;
  }
}

async function loadForClangd({ connection, documents, read, workspace }: OpenFile, name: string): Promise<void> {
  const users = documents.sources().filter(mentioning(name));
  const isIndexed = ["", "build"].some((folder) => existsSync(join(workspace, folder, "compile_commands.json")));
  if (users.length > MAX_C_FILES && !isIndexed) throw tooMany(name, MAX_C_FILES, "compile_commands.json");
  await Promise.all(
    (users.length > MAX_C_FILES ? users.slice(0, 1) : users).map(async (path) => {
      const { uri } = await documents.open(path, read);
      // Its answer waits until the file is compiled.
      await connection.request("textDocument/documentSymbol", { textDocument: { uri } });
    }),
  );
  await connection.loaded();
}

/**
 * Some servers search only what they have loaded for open files. Without this they would silently miss the other
 * packages of a monorepo, files that the build settings leave out, and most of a project that has no such settings.
 */
export async function loadUsersOf(file: OpenFile, position: Position, name: string): Promise<void> {
  if (file.connection.launch.server.family === "clangd") await loadForClangd(file, name);
  else if ((await hasCompiler(file)) && !(await isLocal(file, position))) await loadForTypeScript(file, name);
}
