import { createHash } from "node:crypto";
import type { SessionManager } from "@earendil-works/pi-coding-agent";

const TYPED_ENTRY = "omo-typed";

interface Typed {
  /** A digest of the message that was sent. */
  sent: string;
  typed: string;
}

/** A command becomes a long message, and the user goes on seeing the command, on resuming too. */
export interface TypedMessages {
  record(typed: string, sent: string): void;
  asTyped(sent: string): string;
}

const digest = (text: string): string => createHash("sha256").update(text.trim()).digest("base64");

export function typedMessages(history: SessionManager): TypedMessages {
  const known = new Map<string, string>();
  for (const entry of history.getEntries()) {
    const data = entry.type === "custom" && entry.customType === TYPED_ENTRY ? (entry.data as Typed) : undefined;
    if (data) known.set(data.sent, data.typed);
  }
  return {
    record(typed, sent): void {
      if (typed === sent) return;
      known.set(digest(sent), typed);
      history.appendCustomEntry(TYPED_ENTRY, { sent: digest(sent), typed } satisfies Typed);
    },
    asTyped: (sent) => (known.size > 0 && known.get(digest(sent))) || sent,
  };
}
