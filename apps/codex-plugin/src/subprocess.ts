import { type ProcessOptions, startProcess } from "@omo/core/process";
import { connect, type Handlers, type Json } from "./json-rpc.ts";

export interface Subprocess {
  request(method: string, params?: Json): Promise<Json>;
  notify(method: string): void;
  ended: Promise<unknown>;
  /** Closes its input, on which both of the programs that we start finish their work and end. */
  close(): Promise<void>;
}

const KEPT_STDERR = 1000;

/** Starts a program that speaks JSON-RPC. If it dies, requests fail with its last words. */
export function startSubprocess(argv: readonly string[], options: ProcessOptions, handlers: Handlers = {}): Subprocess {
  const { child, ended } = startProcess(argv, options);
  const peer = connect(child.stdout, child.stdin, handlers);
  let lastWords = "";
  let open = true;
  child.stderr.on("data", (text) => (lastWords = `${lastWords}${text}`.slice(-KEPT_STDERR)));
  void peer.closed.then(() => (open = false));
  return {
    ended,
    notify: peer.notify,
    request: (method, params) =>
      peer.request(method, params).catch(async (error) => {
        if (open) throw error;
        throw (await ended).error ?? new Error(`${argv[0]} ended unexpectedly. ${lastWords.trim()}`.trim());
      }),
    async close(): Promise<void> {
      child.stdin.end();
      await ended;
    },
  };
}
