import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { contentText } from "@earendil-works/pi-ai";
import { getSessionsDir } from "@earendil-works/pi-coding-agent/config.js";
import { type SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent/core/session-manager.js";
import { type Archive, isInside, type StoredMessage, type StoredSession } from "@omo/core";
import { childrenFolder } from "./children.ts";
import { PI_TOOLS } from "./pi-tools.ts";

const TITLE_LENGTH = 100;

const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);
const letters = (path: string): string => path.replace(/[/\\:-]/g, "");
/** pi names a session's file `<time>_<id>.jsonl`. A child records its parent by the id alone. */
const idOf = (file: string): string => basename(file, ".jsonl").replace(/^[^_]*Z_/, "");

/** pi names a folder of sessions after their directory, so most can be passed over unread. */
async function folders(within = ""): Promise<string[]> {
  const names = (await namesIn(getSessionsDir())).filter((name) => letters(name).startsWith(letters(within)));
  return [...names.map((name) => join(getSessionsDir(), name)), childrenFolder()];
}

function messagesOf(entries: readonly SessionEntry[]): StoredMessage[] {
  const inputs = new Map<string, unknown>();
  return entries.flatMap((entry): StoredMessage | [] => {
    if (entry.type !== "message") return [];
    const { message } = entry;
    const time = message.timestamp;
    if (message.role === "toolResult") {
      const tool = PI_TOOLS[message.toolName] ?? message.toolName;
      return { role: "tool", tool, input: inputs.get(message.toolCallId), text: contentText(message.content), time };
    }
    if (message.role !== "assistant" && message.role !== "user") return [];
    for (const part of message.role === "assistant" ? message.content : []) {
      if (part.type === "toolCall") inputs.set(part.id, part.arguments);
    }
    const text = contentText(message.content);
    return text ? { role: message.role, text, time } : [];
  });
}

function read(file: string): Awaited<ReturnType<Archive["read"]>> {
  const history = SessionManager.open(file, dirname(file));
  const messages = messagesOf(history.getBranch());
  const header = history.getHeader();
  const created = Date.parse(header?.timestamp ?? "");
  const session: StoredSession = {
    id: history.getSessionId(),
    title: (history.getSessionName() ?? messages[0]?.text ?? "").slice(0, TITLE_LENGTH),
    directory: history.getCwd(),
    parentId: header?.parentSession && idOf(header.parentSession),
    created,
    updated: messages.at(-1)?.time ?? created,
  };
  return { session, messages };
}

export const archive: Archive = {
  async list(directory): Promise<StoredSession[]> {
    const listed = await Promise.all((await folders(directory)).map((folder) => SessionManager.listAll(folder)));
    return listed
      .flat()
      .filter(({ cwd }) => cwd !== "" && isInside(cwd, directory))
      .map(({ id, name, firstMessage, cwd, parentSessionPath, created, modified }) => ({
        id,
        title: (name ?? firstMessage).slice(0, TITLE_LENGTH),
        directory: cwd,
        parentId: parentSessionPath && idOf(parentSessionPath),
        created: created.getTime(),
        updated: modified.getTime(),
      }));
  },
  async read(id, directory): ReturnType<Archive["read"]> {
    for (const folder of await folders(directory)) {
      const name = (await namesIn(folder)).find((file) => file.endsWith(`${id}.jsonl`) && idOf(file) === id);
      if (name) return read(join(folder, name));
    }
    return undefined;
  },
};
