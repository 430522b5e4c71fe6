import { type Archive, isInside, type StoredMessage, type StoredSession } from "@omo/core";
import { storedSession } from "../bridge/records.ts";
import type { Message, SessionInfo } from "./api.ts";
import type { Client } from "./client.ts";
import { callMade } from "./drawing.ts";

/** Without a limit the host lists 100. */
const ALL = 1_000_000;

const sessionOf = (info: SessionInfo): StoredSession => storedSession(info, info.directory);

function messagesOf({ info: { role, time }, parts }: Message): StoredMessage[] {
  return parts.flatMap((part): StoredMessage[] => {
    if (part.type === "text") return [{ role, text: part.text, time: time.created }];
    if (part.type !== "tool") return [];
    const { output, error } = part.state;
    return [{ role: "tool", ...callMade(part), text: output ?? error ?? "", time: time.created }];
  });
}

export function createArchive(client: Client): Archive {
  return {
    async list(directory): Promise<StoredSession[]> {
      const all = await client<SessionInfo[]>("GET", "/session", undefined, { scope: "project", limit: ALL });
      return all.map(sessionOf).filter((session) => isInside(session.directory, directory));
    },
    async read(id): ReturnType<Archive["read"]> {
      const url = `/session/${encodeURIComponent(id)}`;
      const info = id.startsWith("ses") && (await client<SessionInfo>("GET", url).catch(() => undefined));
      if (!info) return undefined;
      const messages = await client<Message[]>("GET", `${url}/message`);
      return { session: sessionOf(info), messages: messages.flatMap(messagesOf) };
    },
  };
}
