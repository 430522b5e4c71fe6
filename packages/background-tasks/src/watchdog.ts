import type { SessionEvent } from "@omo/core";
import { duration } from "./duration.ts";

export interface Patience {
  /** How long a running task may show no activity. */
  staleTimeoutMs?: number;
  /** The same, during a tool call that has no timeout of its own. */
  silentToolMs?: number;
}

export interface Watchdog {
  see(event: SessionEvent): void;
  /** Pauses nest. The clock starts again from zero. */
  pause(): void;
  resume(): void;
  stop(): void;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function startWatchdog(
  { staleTimeoutMs = 180_000, silentToolMs = 600_000 }: Patience,
  onStale: (reason: string) => void,
): Watchdog {
  const calls = new Map<string, { tool: string; allowedMs: number }>();
  let pauses = 0;
  let questions = 0;
  let timer: NodeJS.Timeout | undefined;

  function restart(): void {
    clearTimeout(timer);
    if (pauses > 0 || questions > 0) return;
    const [call] = [...calls.values()].sort((a, b) => b.allowedMs - a.allowedMs);
    const allowedMs = call?.allowedMs ?? staleTimeoutMs;
    const reason = (): string => `No activity for ${duration(allowedMs)}${call ? ` in a ${call.tool} call` : ""}.`;
    timer = setTimeout(() => onStale(reason()), Math.min(allowedMs, LONGEST_TIMER_MS));
  }

  function hold(change: number): void {
    pauses += change;
    restart();
  }

  restart();
  return {
    see(event): void {
      if (event.type === "tool-start") {
        // A call's own timeout should end it, but a host that misses it must not hang the task.
        const allowedMs = event.timeoutMs ? event.timeoutMs + staleTimeoutMs : Math.max(silentToolMs, staleTimeoutMs);
        calls.set(event.id, { tool: event.tool, allowedMs });
      }
      if (event.type === "tool-end") calls.delete(event.id);
      if (event.type === "asking") questions++;
      if (event.type === "answered") questions = Math.max(questions - 1, 0);
      restart();
    },
    pause: () => hold(1),
    resume: () => hold(-1),
    stop: () => hold(Number.POSITIVE_INFINITY),
  };
}
