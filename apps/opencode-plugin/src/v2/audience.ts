import { setTimeout as delay } from "node:timers/promises";
import type { Host } from "@omo/core";
import { enqueue, type Notice } from "../bridge/notices.ts";
import type { Context, Evaluation } from "./api.ts";
import { CHANNEL } from "./channel.ts";

/** Who is watching. OpenCode 2's server is not told, and `run` and the TUI start it alike, so the TUI says so itself. */
export interface Audience extends Pick<Host, "notify"> {
  /** The client stays when the session goes idle. */
  attends(sessionID: string): boolean;
  forget(sessionID: string): void;
  /** Shows waiting notices to the client of a session that no TUI attends. */
  flush(sessionID: string): Promise<void>;
}

/** Marks a permission check that must reach the user, whatever the rules allow. */
export const MUST_ASK = "omoMustAsk";

export function applyMustAsk(check: Evaluation): void {
  if (check.metadata?.[MUST_ASK] && check.effect === "allow") check.effect = "ask";
}

/** `run` answers at once; another client must not hold up the turn. */
const ANSWER_MS = 500;

export async function createAudience(context: Context): Promise<Audience> {
  const waiting: Notice[] = [];
  const attended = new Set<string>();
  const startedByUser = !process.argv.some((arg) => arg === "--stdio" || arg === "--service");
  const channel = await context.rpc.register(CHANNEL, {
    notices: async () => waiting.splice(0),
    async attend({ sessionID }) {
      if (sessionID) attended.add(sessionID);
      return {};
    },
  });

  const attends = (sessionID: string): boolean => startedByUser || attended.has(sessionID);
  return {
    attends,
    forget: (sessionID) => void attended.delete(sessionID),
    notify(message, level = "info"): void {
      if (startedByUser) process.stderr.write(`omo: ${message}\n`);
      enqueue(waiting, { message, level });
      channel.events.emit("notice", {}).catch(String);
    },
    async flush(sessionID): Promise<void> {
      if (waiting.length === 0 || attends(sessionID)) return;
      // `run` discards the server's output. A permission request is the one thing that it prints for a plugin.
      const resources = waiting.splice(0).map(({ message }) => message);
      const shown = context.permission.assert({
        sessionID,
        action: "omo notice",
        resources,
        metadata: { [MUST_ASK]: true },
      });
      await Promise.race([shown.catch(String), delay(ANSWER_MS, undefined, { ref: false })]);
    },
  };
}
