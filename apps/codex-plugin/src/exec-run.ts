import { setTimeout } from "node:timers/promises";
import { codexPid, launchFlags } from "./launch-flags.ts";

/**
 * No hook can end a turn or set an exit code. But `codex exec` runs one turn, and on Ctrl-C it stops that in good order
 * and exits with 1.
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

export function createExecRun(): ExecRun {
  let isExec: boolean | undefined;
  let [failed, sent] = [false, false];

  function isOn(): boolean {
    isExec ??= ["exec", "e"].includes(launchFlags().subcommand ?? "");
    return isExec;
  }

  function interrupt(): void {
    // Windows has no such signal, and would kill Codex outright.
    if (sent || process.platform === "win32" || !isOn()) return;
    sent = true;
    process.kill(codexPid(), "SIGINT");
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
