import { setTimeout as delay } from "node:timers/promises";
import {
  type Diagnostic,
  DiagnosticSeverity,
  type DocumentDiagnosticReport,
} from "vscode-languageserver-protocol/node";
import type { Published } from "./connection.ts";
import type { OpenFile } from "./pool.ts";
import { ask } from "./queries.ts";
import { askCompiler, hasCompiler } from "./typescript.ts";

interface TypeScriptDiagnostic {
  start: { line: number; offset: number };
  text: string;
  code: number;
  category: string;
}

const CATEGORIES: Readonly<Record<string, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  message: DiagnosticSeverity.Information,
};
/** A server may publish its quick findings first, and the rest a moment later. */
const SETTLE_MS = 400;

/** This server pushes late and in parts, and not at all for a file that stays clean, so its compiler is asked. */
async function fromTypeScript(file: OpenFile): Promise<Diagnostic[]> {
  const answers = await Promise.all(
    ["syntactic", "semantic", "suggestion"].map((kind) =>
      askCompiler<TypeScriptDiagnostic[]>(file, `${kind}DiagnosticsSync`, { file: file.document.uri }),
    ),
  );
  return answers.flatMap((answer) => {
    if (!answer) throw new Error("TypeScript gave no answer about this file.");
    return answer.map(({ start: { line, offset }, text, code, category }) => {
      const start = { line: line - 1, character: offset - 1 };
      return {
        range: { start, end: start },
        message: text,
        code,
        severity: CATEGORIES[category] ?? DiagnosticSeverity.Hint,
      };
    });
  });
}

/** Opening a file is the one event after which every server publishes. */
async function pushed({
  connection,
  documents,
  path,
  read,
  document: { uri, version },
}: OpenFile): Promise<Diagnostic[]> {
  const known = connection.published.get(uri);
  let wanted = version;
  if (known?.version !== version) {
    documents.close(path);
    // The refusal comes after the empty list with which a server answers a close.
    await connection.request("$/omo/ping", {}).catch(() => {});
    wanted = (await documents.open(path, read)).version;
  }
  const report = (): Published | undefined => {
    const latest = connection.published.get(uri);
    return (latest?.version ?? wanted) === wanted ? latest : undefined;
  };
  for (;;) {
    await connection.until(report);
    const seen = report();
    await delay(SETTLE_MS);
    await connection.loaded();
    if (seen && seen === report()) return seen.diagnostics;
  }
}

export async function diagnosticsOf(file: OpenFile): Promise<Diagnostic[]> {
  const { connection } = file;
  const { diagnosticProvider } = await connection.capabilities;
  if (await hasCompiler(file)) return fromTypeScript(file);
  if (!diagnosticProvider && !connection.registered.has("textDocument/diagnostic")) return pushed(file);
  const report = await ask<DocumentDiagnosticReport>(file, "textDocument/diagnostic");
  if (report?.kind !== "full") throw new Error("The language server gave no answer about this file.");
  // rust-analyzer answers with its own findings, and pushes the compiler's.
  const isSplit = connection.launch.server.family === "rust-analyzer";
  if (isSplit) await delay(SETTLE_MS).then(connection.loaded);
  return [...report.items, ...((isSplit && connection.published.get(file.document.uri)?.diagnostics) || [])];
}
