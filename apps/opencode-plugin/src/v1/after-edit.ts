import { format } from "../bridge/format.ts";
import type { Services } from "../bridge/services.ts";

interface Diagnostic {
  severity?: number;
  message: string;
  range: { start: { line: number; character: number } };
}

const SEVERITY_ERROR = 1;
const MAX_DIAGNOSTICS = 20;

/** What the host's own edit tool does after a write. */
export async function formatAndCheck(
  services: Services,
  path: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  await format(services, "Format", path, signal);
  await services("LSP", "touchFile", [path, "document"], { signal });
  const all = await services<Record<string, Diagnostic[]>>("LSP", "diagnostics", []);
  const errors = (all[path] ?? []).filter(({ severity }) => severity === SEVERITY_ERROR);
  if (errors.length === 0) return undefined;
  const lines = errors.map(({ range: { start }, message }) => `${start.line + 1}:${start.character + 1} ${message}`);
  const more = errors.length > MAX_DIAGNOSTICS ? [`and ${errors.length - MAX_DIAGNOSTICS} more`] : [];
  return ["The language server reports errors in this file:", ...lines.slice(0, MAX_DIAGNOSTICS), ...more].join("\n");
}
