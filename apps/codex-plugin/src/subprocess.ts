import { type SpawnOptions, spawn } from "node:child_process";
import { connect, type Handlers, type Json } from "./json-rpc.ts";

export interface Subprocess {
  request(method: string, params?: Json): Promise<Json>;
  notify(method: string): void;
  ended: Promise<void>;
  /** Closes its input, as our own death would. Both of the programs that we start end on that. */
  close(): Promise<void>;
}

const KEPT_STDERR = 1000;

/** Starts a program that speaks JSON-RPC. If it dies, requests fail with its last words. */
export function startSubprocess(
  [command, ...args]: readonly [string, ...string[]],
  options: Pick<SpawnOptions, "cwd" | "env">,
  handlers: Handlers = {},
): Subprocess {
  // In its own process group, Ctrl-C does not cut it off in the middle of a write.
  const child = spawn(command, args, { ...options, detached: process.platform !== "win32", windowsHide: true });
  const peer = connect(child.stdout, child.stdin, handlers);
  let lastWords = "";
  let open = true;
  child.stderr.on("data", (text) => (lastWords = `${lastWords}${text}`.slice(-KEPT_STDERR)));
  child.on("error", (error) => (lastWords = error.message));
  void peer.closed.then(() => (open = false));
  const ended = new Promise<void>((resolve) => child.on("close", () => resolve()));
  return {
    ended,
    notify: peer.notify,
    request: (method, params) =>
      peer.request(method, params).catch(async (error) => {
        if (open) throw error;
        await ended;
        throw new Error(`${command} ended unexpectedly. ${lastWords.trim()}`.trim());
      }),
    close(): Promise<void> {
      child.stdin.end();
      return ended;
    },
  };
}
