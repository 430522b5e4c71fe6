import type { Archive, StoredMessage, StoredSession } from "@omo/core";
import { isInside } from "@omo/core";
import { startAppServer } from "./app-server.ts";
import type { Json } from "./json-rpc.ts";
import type { Subprocess } from "./subprocess.ts";
import { readRecord } from "./thread-record.ts";

const USERS_OWN = ["cli", "vscode", "exec", "appServer"];

const sessionOf = (thread: Json): StoredSession => ({
  id: thread.id,
  title: thread.name ?? thread.preview,
  directory: thread.cwd,
  parentId: thread.parentThreadId ?? undefined,
  created: thread.createdAt * 1000,
  updated: thread.updatedAt * 1000,
});

const textOf = (parts: Json[] = []): string => parts.flatMap((part) => part.text ?? []).join("\n");

const MESSAGES: Record<string, (item: Json) => StoredMessage> = {
  userMessage: ({ content }) => ({ role: "user", text: textOf(content) }),
  agentMessage: ({ text }) => ({ role: "assistant", text }),
  commandExecution: ({ command, aggregatedOutput }) => ({
    role: "tool",
    tool: "bash",
    input: { command },
    text: aggregatedOutput ?? "",
  }),
  fileChange: ({ changes }) => ({
    role: "tool",
    tool: "patch",
    text: changes.map(({ path, diff }: Json) => `${path}\n${diff}`).join("\n"),
  }),
  mcpToolCall: ({ tool, arguments: input, result, error }) => ({
    role: "tool",
    tool,
    input,
    text: error?.message ?? textOf(result?.content),
  }),
};

function messagesOf({ items }: Json): StoredMessage[] {
  return items.flatMap((item: Json) => {
    const message = MESSAGES[item.type]?.(item);
    return message ? [{ ...message, time: item.completedAtMs ?? undefined }] : [];
  });
}

/** Codex's history, read through an app server that starts on first use and lasts until `close`. */
export function openArchive(codex: string): Archive & { close(): Promise<void> } {
  const server: Promise<Subprocess> = startAppServer([codex], {});

  return {
    async list(directory): Promise<StoredSession[]> {
      const threads: Json[] = [];
      let cursor: string | null = null;
      do {
        const page: Json = await (await server).request("thread/list", {
          cursor,
          limit: 100,
          sourceKinds: USERS_OWN,
          modelProviders: [],
          useStateDbOnly: true,
        });
        threads.push(...page.data);
        cursor = page.nextCursor;
      } while (cursor);
      return threads.filter(({ cwd }) => isInside(cwd, directory)).map(sessionOf);
    },
    async read(id): ReturnType<Archive["read"]> {
      const threadId = readRecord(id).thread ?? id;
      const found = await (await server).request("thread/read", { threadId, includeTurns: true }).catch((error) => {
        if (!/invalid thread id|not loaded|not found|no rollout/i.test(error.message)) throw error;
      });
      return found && { session: { ...sessionOf(found.thread), id }, messages: found.thread.turns.flatMap(messagesOf) };
    },
    close: () => server.then(({ close }) => close()).catch(() => {}),
  };
}
