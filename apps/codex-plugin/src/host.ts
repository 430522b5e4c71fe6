import { randomUUID } from "node:crypto";
import type { Archive, Host, HostAccess, HostSkill, ModelInfo } from "@omo/core";
import type { Approvals } from "./approvals.ts";
import type { openArchive } from "./archive.ts";
import { readCodexConfig } from "./codex-config.ts";
import type { ExecRun } from "./exec-run.ts";
import { hostAccess } from "./host-access.ts";
import { HOST_TRAITS } from "./host-traits.ts";
import type { Json } from "./json-rpc.ts";
import { modelsBeside, readCatalogue } from "./models.ts";
import { PLUGIN_IDS } from "./places.ts";
import type { SandboxedFiles } from "./sandbox/files.ts";
import { required } from "./sandbox/state.ts";
import type { Thread, Threads } from "./threads.ts";

export interface CodexHost extends Host {
  /** Ends the helper processes that are idle. The next use starts them again. */
  rest(): Promise<void>;
}

const enabledIn = (table: Json): string[] => Object.keys(table ?? {}).filter((name) => table[name].enabled !== false);

/** What the parts of the plugin share. */
export interface Parts {
  threads: Threads;
  files: SandboxedFiles;
  approvals: Approvals;
  run: ExecRun;
}

export function createHost(parts: Parts, own: Pick<Host, "notify" | "spawn">): CodexHost {
  const { threads, files, run } = parts;
  let catalogue: Promise<ModelInfo[]> | undefined;
  let archive: Promise<ReturnType<typeof openArchive>> | undefined;
  let readers = 0;

  const codexThreads = (): Thread[] => threads.all().filter(({ kind }) => kind !== "child");
  const codex = (): string => required(codexThreads().find(({ sandbox }) => sandbox)?.sandbox).codex;

  function openAiModels(): Promise<ModelInfo[]> {
    catalogue ??= readCatalogue(codex()).catch((error) => {
      own.notify(`${error.message} Agents without a configured model use yours.`, "warning");
      return [];
    });
    return catalogue;
  }

  function fromArchive<Result>(read: (archive: Archive) => Promise<Result>): Promise<Result> {
    archive ??= import("./archive.ts").then(({ openArchive }) => openArchive(codex()));
    readers++;
    return archive.then(read).finally(() => readers--);
  }

  return {
    ...HOST_TRAITS,
    ...(readCodexConfig().tools?.update_plan?.enabled && { tools: [...HOST_TRAITS.tools, "todowrite"], lacks: [] }),
    ...own,
    get plugins(): string[] {
      return enabledIn(readCodexConfig().plugins).filter((id) => !PLUGIN_IDS.includes(id));
    },
    mcpServers: async () => enabledIn(readCodexConfig().mcp_servers),
    async skills(): Promise<readonly HostSkill[]> {
      return codexThreads().at(-1)?.transcript.read().skills ?? [];
    },
    async models(): Promise<ModelInfo[]> {
      const lists = codexThreads().map(({ session: { model: id }, transcript }) =>
        id ? modelsBeside({ id, contextWindow: transcript.read().contextWindow }, openAiModels) : [],
      );
      return [...new Map((await Promise.all(lists)).flat().map((model) => [model.id, model])).values()];
    },
    archive: {
      list: (directory) => fromArchive(({ list }) => list(directory)),
      read: (id) => fromArchive(({ read }) => read(id)),
    },
    lend: async (session, signal): Promise<HostAccess> =>
      hostAccess(threads.bySession(session), parts, { callId: randomUUID(), signal }),
    attended: () => !run.isOn(),
    failRun(_, { minor } = {}): void {
      if (!minor) run.fail();
    },
    async interrupt(session): Promise<void> {
      const thread = threads.bySession(session);
      if (thread.kind === "user") run.interrupt();
      else thread.interrupt?.();
    },
    async rest(): Promise<void> {
      const idle = readers === 0 ? archive : undefined;
      if (idle) archive = undefined;
      await Promise.all([files.rest(), idle?.then(({ close }) => close()).catch(() => {})]);
    },
  };
}
