import type { Host } from "@omo/core";
import { enqueue, type Notice, toastOf } from "../bridge/notices.ts";
import type { Client } from "./client.ts";
import type { Mode } from "./mode.ts";

export interface Notices extends Pick<Host, "notify"> {
  /** A client has spoken, so it is there to see a toast. */
  open(): void;
}

export function createNotices(client: Client, mode: Mode): Notices {
  const waiting: Notice[] = [];
  let isOpen = false;

  function flush(): void {
    if (!isOpen || waiting.length === 0) return;
    const toast = toastOf(waiting.splice(0));
    client("POST", "/tui/show-toast", toast).catch(() => console.error(`omo: ${toast.message}`));
  }

  return {
    notify(message, level = "info"): void {
      if (mode !== "tui") process.stderr.write(`omo: ${message}\n`);
      if (mode === "run") return;
      enqueue(waiting, { message, level });
      setTimeout(flush);
    },
    open(): void {
      isOpen = true;
      setTimeout(flush);
    },
  };
}
