import { type Archive, isInside, type StoredMessage, type StoredSession } from "@omo/core";
import { storedSession } from "../bridge/records.ts";
import type { Context, SessionInfo, SessionMessage } from "./api.ts";
import { textOf } from "./history.ts";

const PAGE = 200;

const sessionOf = (info: SessionInfo): StoredSession => storedSession(info, info.location.directory);

function messagesOf({ type, text, summary, content = [], time: { created: time } }: SessionMessage): StoredMessage[] {
  if (type === "user" || type === "synthetic") return [{ role: "user", text: text ?? "", time }];
  if (summary) return [{ role: "assistant", text: summary, time }];
  return content.flatMap(({ type, text = "", name, state }): StoredMessage[] => {
    if (!state) return type === "text" ? [{ role: "assistant", text, time }] : [];
    return [
      { role: "tool", tool: name, input: state.input, text: state.error?.message ?? textOf(state.content), time },
    ];
  });
}

/** A plugin can read a session only from its last summary on. */
export function createArchive({ session: sessions }: Context): Archive {
  return {
    async list(directory): Promise<StoredSession[]> {
      const found: StoredSession[] = [];
      for (let cursor: string | undefined; ; ) {
        const page = await sessions.list({ limit: PAGE, ...(cursor && { cursor }) });
        found.push(...page.data.map(sessionOf).filter((session) => isInside(session.directory, directory)));
        cursor = page.cursor.next;
        if (!cursor || page.data.length < PAGE) return found;
      }
    },
    async read(sessionID): ReturnType<Archive["read"]> {
      const info = await sessions.get({ sessionID }).catch(() => undefined);
      return (
        info && { session: sessionOf(info), messages: (await sessions.context({ sessionID })).flatMap(messagesOf) }
      );
    },
  };
}
