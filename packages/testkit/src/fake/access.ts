import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Action, FileChange, Files, HostAccess, Question } from "@omo/core";

export interface Permit {
  actions: readonly Action[];
  change?: FileChange;
  question?: Question;
}

export interface FakeAccessOptions extends Partial<Omit<HostAccess, "permit">> {
  /** The host's own rules: return a reason to refuse. */
  refuse?(permit: Permit): string | undefined | Promise<string | undefined>;
  /** The user's answer to a question from omo's rules. By default nobody is there, so it is refused. */
  approves?: boolean;
}

export interface FakeAccess extends HostAccess {
  /** Everything that was put to the host, in order. */
  permits: Permit[];
}

export function fakeAccess({ refuse, approves = false, ...overrides }: FakeAccessOptions = {}): FakeAccess {
  const permits: Permit[] = [];
  return {
    callId: crypto.randomUUID(),
    signal: new AbortController().signal,
    permits,
    async permit(actions, detail): Promise<void> {
      const permit = { actions, ...detail };
      permits.push(permit);
      const reason = await refuse?.(permit);
      if (reason !== undefined) throw new Error(reason);
      if (detail.question && !approves) throw new Error(`Not approved: ${detail.question.ask}`);
    },
    ...overrides,
  };
}

export const diskFiles: Files = {
  read: (path) => readFile(path),
  async write(path, bytes): Promise<void> {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, bytes);
  },
  remove: (path) => rm(path),
};
