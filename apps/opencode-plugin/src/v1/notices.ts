import type { Host } from "@omo/core";
import type { Client } from "./client.ts";
import type { Mode } from "./mode.ts";

export interface Notices extends Pick<Host, "notify"> {
  /** A client has spoken, so it is there to see a toast. */
  open(): void;
}

const TOAST_MS = { info: 5_000, warning: 15_000 };

export function createNotices(client: Client, mode: Mode): Notices {
  const waiting: { message: string; level: "info" | "warning" }[] = [];
  let isOpen = false;

  /** A toast replaces the one before it, so notices that come together share one. */
  function flush(): void {
    if (!isOpen || waiting.length === 0) return;
    const notices = waiting.splice(0);
    const variant = notices.some(({ level }) => level === "warning") ? "warning" : "info";
    const message = notices.map((notice) => notice.message).join("\n");
    client("POST", "/tui/show-toast", { title: "omo", message, variant, duration: TOAST_MS[variant] }).catch(() => {
      console.error(`omo: ${message}`);
    });
  }

  return {
    notify(message, level = "info"): void {
      if (mode !== "tui") process.stderr.write(`omo: ${message}\n`);
      if (mode === "run") return;
      waiting.push({ message, level });
      setTimeout(flush);
    },
    open(): void {
      isOpen = true;
      setTimeout(flush);
    },
  };
}
