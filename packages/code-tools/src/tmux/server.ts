import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { type Ran, runProcess, startProcess } from "@omo/core/process";
import { type Confine, findProgram, type Machine } from "../programs.ts";

export interface TmuxServer {
  isGone(): boolean;
  run(args: readonly string[], cwd: string, signal?: AbortSignal): Promise<Ran>;
  stop(): Promise<void>;
}

export const TMUX_MISSING = "tmux is not installed. Install tmux 3.2 or later with your package manager.";
const TIMEOUT_MS = 60_000;
const POLL_MS = 5;

export const findTmux = (machine: Machine): string | undefined => findProgram("tmux", "program", machine);

/** A server on a socket of its own, without the user's tmux settings. It stays in the foreground, so it ends with us. */
export function startTmux(machine: Machine, confine: Confine, cwd: string): TmuxServer {
  const program = findTmux(machine);
  if (!program) throw new Error(TMUX_MISSING);
  const { TMUX: _, TMUX_PANE: __, ...inherited } = machine.env;
  // The permission rules read what is typed as bash, and the login shell may be another one, or none.
  const env = { ...inherited, SHELL: findProgram("bash", "program", machine) ?? "/bin/sh" };
  const folder = mkdtempSync(join(tmpdir(), "omo-tmux-"));
  const socket = join(folder, "socket");
  const tmux = [program, "-u", "-S", socket, "-f", "/dev/null"];
  const { child, ended, stop } = startProcess(confine([...tmux, "-D"]), { cwd, env });
  let output = "";
  let isGone = false;
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (text) => (output = `${output}${text}`.slice(-500)));
  const cleared = ended.then(() => {
    isGone = true;
    rmSync(folder, { recursive: true, force: true });
  });

  async function listening(signal: AbortSignal): Promise<void> {
    while (!isGone && !existsSync(socket)) await delay(POLL_MS, undefined, { signal });
    if (!isGone) return;
    const isConfined = confine(tmux).length > tmux.length;
    const advice = isConfined ? " The host's sandbox may forbid its socket: use the host's own shell tool." : "";
    throw new Error(`tmux did not start (${output.trim() || "no message"}).${advice}`);
  }

  return {
    isGone: () => isGone,
    async run(args, cwd, interrupt): Promise<Ran> {
      const limit = new AbortController();
      const abort = (): void => limit.abort();
      const timer = setTimeout(abort, TIMEOUT_MS);
      interrupt?.addEventListener("abort", abort);
      try {
        await listening(limit.signal);
        // With -N, a client never starts a server, which would be one that outlives us.
        const call = (): Promise<Ran> =>
          runProcess(confine([...tmux, "-N", ...args]), { cwd, env, signal: limit.signal, keep: 50_000 });
        const ran = await call();
        // The socket exists a moment before it is listened on.
        return ran.stderr.startsWith("no server running") && !isGone ? await delay(10 * POLL_MS).then(call) : ran;
      } finally {
        clearTimeout(timer);
        interrupt?.removeEventListener("abort", abort);
      }
    },
    async stop(): Promise<void> {
      await Promise.all([stop(), cleared]);
    },
  };
}
