import { resolve } from "node:path";
import type { Position } from "vscode-languageserver-protocol/node";
import type { OpenFile } from "./pool.ts";

const TSSERVER_REQUEST = "typescript.tsserverRequest";
const VARIABLES = /^(parameter|type parameter|local \w+|let|const)$/;

/** Asks the compiler behind typescript-language-server directly. */
export async function askCompiler<Body>(
  { connection }: OpenFile,
  command: string,
  params: object,
): Promise<Body | undefined> {
  const request = { command: TSSERVER_REQUEST, arguments: [command, params] };
  return (await connection.request<{ body?: Body } | null>("workspace/executeCommand", request))?.body;
}

export const hasCompiler = async ({ connection }: OpenFile): Promise<boolean> =>
  (await connection.capabilities).executeCommandProvider?.commands.includes(TSSERVER_REQUEST) === true;

/** A plain variable that is declared inside a block, so that no other file can name it. */
export async function isLocal(file: OpenFile, { line, character }: Position): Promise<boolean> {
  const at = { file: file.document.uri, line: line + 1, offset: character + 1 };
  const [info, [definition] = []] = await Promise.all([
    askCompiler<{ kind: string; kindModifiers: string }>(file, "quickinfo", at),
    askCompiler<{ file: string; start: { line: number } }[]>(file, "definition", at),
  ]);
  if (!info || !definition) return true;
  if (!VARIABLES.test(info.kind) || info.kindModifiers || resolve(definition.file) !== file.path) return false;
  return info.kind.endsWith("parameter") || /^\s/.test(file.document.text.split("\n")[definition.start.line - 1] ?? "");
}

/** Opens the file, and returns the project that it turns out to be in. A loose one has no settings file. */
export async function projectOf(file: OpenFile, path: string): Promise<{ members: string[]; isLoose: boolean }> {
  const { uri } = await file.documents.open(path, file.read);
  const info = await askCompiler<{ fileNames?: string[]; configFileName?: string }>(file, "projectInfo", {
    file: uri,
    needFileNameList: true,
  });
  return {
    members: (info?.fileNames ?? []).map((member) => resolve(member)),
    isLoose: !info?.configFileName?.endsWith(".json"),
  };
}
