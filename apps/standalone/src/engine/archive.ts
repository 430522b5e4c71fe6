import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { contentText } from "@earendil-works/pi-ai";
import { getSessionsDir } from "@earendil-works/pi-coding-agent/config.js";
import { type SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent/core/session-manager.js";
import { type Archive, isInside, type StoredMessage, type StoredSession } from "@omo/core";
import { childrenFolder } from "./children.ts";
import { PI_TOOLS } from "./pi-tools.ts";
import { type Outline, readOutline } from "./session-outline.ts";

const TITLE_LENGTH = 100;
const READ_AT_ONCE = 8;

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

function sessionOf({ header, name, firstPrompt, lastMessage }: Outline): StoredSession {
  const created = Date.parse(header.timestamp);
  return {
    id: header.id,
    title: (name ?? messagesOf(firstPrompt ? [firstPrompt] : [])[0]?.text ?? "").slice(0, TITLE_LENGTH),
    directory: header.cwd,
    parentId: header.parentSession && idOf(header.parentSession),
    created,
    updated: lastMessage?.message.timestamp ?? created,
  };
}

function read(file: string): Awaited<ReturnType<Archive["read"]>> {
  const history = SessionManager.open(file, dirname(file));
  const header = history.getHeader();
  const branch = history.getBranch().filter((entry) => entry.type === "message");
  const firstPrompt = branch.find(({ message }) => message.role === "user");
  const outline = header && { header, name: history.getSessionName(), firstPrompt, lastMessage: branch.at(-1) };
  return outline ? { session: sessionOf(outline), messages: messagesOf(branch) } : undefined;
}

export function createArchive(): Archive {
  // By id. A search reads every session, and would list the folders again for each.
  const known = new Map<string, string>();

  async function filesOf(directory?: string): Promise<string[]> {
    const listed = (await folders(directory)).map(async (folder) =>
      (await namesIn(folder)).filter((name) => name.endsWith(".jsonl")).map((name) => join(folder, name)),
    );
    const files = (await Promise.all(listed)).flat();
    for (const file of files) known.set(idOf(file), file);
    return files;
  }

  return {
    async list(directory): Promise<StoredSession[]> {
      const files = await filesOf(directory);
      const sessions: StoredSession[] = [];
      for (let start = 0; start < files.length; start += READ_AT_ONCE) {
        const outlines = files
          .slice(start, start + READ_AT_ONCE)
          // It may have been removed since, or be closed to the user.
          .map((file) => readOutline(file, (cwd) => isInside(cwd, directory)).catch(() => undefined));
        for (const outline of await Promise.all(outlines)) if (outline) sessions.push(sessionOf(outline));
      }
      return sessions;
    },
    async read(id, directory): ReturnType<Archive["read"]> {
      const isThere = (): boolean => existsSync(known.get(id) ?? "");
      if (!isThere()) await filesOf(directory);
      return isThere() ? read(known.get(id) as string) : undefined;
    },
  };
}
