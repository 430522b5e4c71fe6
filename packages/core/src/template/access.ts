import { statSync } from "node:fs";
import type { OwnCalls } from "../own-calls.ts";
import type { Ran } from "../process.ts";
import type { Session } from "../session.ts";
import type { Tool } from "../tool.ts";

export interface TemplateAccess {
  cwd: string;
  /** Without it, snippets are not run, and the text says so. */
  shell?(command: string, parameters: readonly string[]): Promise<Ran>;
  /** The text to attach for an absolute path. Undefined leaves the mention as it is. */
  read?(path: string): Promise<string | undefined>;
}

const SNIPPET_TIMEOUT_MS = 120_000;
const MAX_ATTACHED_KILOBYTES = 256;

function sizeOfFile(path: string): number | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : undefined;
  } catch {
    return undefined;
  }
}

const reader = (path: string): Tool => ({
  name: "read",
  description: "",
  parameters: {},
  actions: () => [{ kind: "read", path }],
  async run(_, { files }): ReturnType<Tool["run"]> {
    const text = new TextDecoder().decode(await files.read(path));
    return text.includes("\0") ? { text: "it is not text", failed: true } : { text };
  },
});

/** Runs snippets and reads files under the guards, rules and sandbox of a model's call. */
export function templateAccess(calls: OwnCalls, session: Session, signal: AbortSignal): Required<TemplateAccess> {
  return {
    cwd: session.cwd,
    async shell(command, parameters): Promise<Ran> {
      const limit = AbortSignal.timeout(SNIPPET_TIMEOUT_MS);
      const ran = await calls.shell(command, session, { parameters, signal: AbortSignal.any([signal, limit]) });
      signal.throwIfAborted();
      return limit.aborted ? { ...ran, code: null } : ran;
    },
    async read(path): Promise<string | undefined> {
      const size = sizeOfFile(path);
      if (size === undefined) return undefined;
      if (size > MAX_ATTACHED_KILOBYTES * 1024) return `[Not attached: larger than ${MAX_ATTACHED_KILOBYTES} KB]`;
      const { text, failed } = await calls.invoke(reader(path), { path }, session, signal);
      return failed ? `[Not attached: ${text}]` : text;
    },
  };
}
