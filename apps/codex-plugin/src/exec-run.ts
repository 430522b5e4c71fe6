import { setTimeout } from "node:timers/promises";
import { isRunning, markOf } from "@omo/core";
import { codexPid, type LaunchFlags, launchFlags } from "./launch-flags.ts";

/**
 * No hook can end a turn or set an exit code. But `codex exec` runs one turn, and on Ctrl-C it stops that in good order
 * and exits with 1. It then leaves the last message out of its standard output and of `-o`.
 */
export interface ExecRun {
  /** False in the TUI and in an app server, where the rest does nothing. */
  isOn(): boolean;
  interrupt(): void;
  fail(): void;
  /** Call from the turn's last hook, which this holds until a failed run has taken its interrupt. */
  end(cancelled: AbortSignal): Promise<void>;
}

const PATIENCE_MS = 5000;

/** `seemsInteractive` settles what a command line without its quotes leaves open: `codex "exec the plan"` is the TUI. */
export function createExecRun(seemsInteractive: () => boolean, readFlags: () => LaunchFlags = launchFlags): ExecRun {
  const codex = markOf(codexPid());
  const markedAt = Date.now();
  let flags: LaunchFlags | undefined;
  let [failed, sent] = [false, false];

  function isOn(): boolean {
    flags ??= readFlags();
    return ["exec", "e"].includes(flags.subcommand ?? "") && !(flags.isGuessed && seemsInteractive());
  }

  function interrupt(): void {
    // Windows has no such signal, and would kill Codex outright.
    if (sent || process.platform === "win32") return;
    // This server outlives Codex for a moment, in which its id may pass to another process.
    if (!isRunning(codex, markedAt) || !isOn()) return;
    sent = true;
    process.kill(codex.pid, "SIGINT");
  }

  return {
    isOn,
    interrupt,
    fail(): void {
      failed = true;
    },
    async end(signal): Promise<void> {
      if (failed) interrupt();
      if (sent) await setTimeout(PATIENCE_MS, undefined, { signal }).catch(() => {});
    },
  };
}
