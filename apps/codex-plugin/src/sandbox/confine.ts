import { bundleFolder } from "../places.ts";
import type { Sandbox } from "./state.ts";

/**
 * Node hands a child sockets for its standard streams, and the Linux sandbox bans the calls that other Node programs
 * make on those, so they would read and print nothing. This puts real pipes in between.
 */
const THROUGH_PIPES = 'set -o pipefail; exec < <(exec cat 2>&-); { "$@" 2>&1 >&3 3>&- | cat >&2; } 3>&1 | cat';

/** The arguments that run a program under `codex sandbox`, with a thread's own rules. */
export function inSandbox({ codex, json }: Sandbox, argv: readonly string[]): string[] {
  const readable = [bundleFolder(), process.execPath].flatMap((path) => ["--sandbox-state-readable-root", path]);
  return [codex, "sandbox", "--sandbox-state-json", json, ...readable, "--", ...argv];
}

export function confine(sandbox: Sandbox, argv: readonly string[]): readonly string[] {
  if (sandbox.profile.type === "disabled") return argv;
  const confined = inSandbox(sandbox, argv);
  return process.platform === "linux" ? ["bash", "--norc", "-c", THROUGH_PIPES, "bash", ...confined] : confined;
}
