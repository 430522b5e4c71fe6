import { ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { type OwnedProcess, type ProcessOptions, startProcess } from "@omo/core/process";

const KEPT_ERROR_CHARACTERS = 20_000;

export interface ProcessTransport extends Transport {
  /** How the program ended, if it has, and the last of what it wrote to standard error. */
  postMortem(): { ending?: string; stderr: string };
}

/** The SDK's own transport ends only the program that it started, and nothing when we are killed. */
export function processTransport(argv: readonly string[], options: ProcessOptions): ProcessTransport {
  const buffer = new ReadBuffer();
  let running: OwnedProcess | undefined;
  let ending: string | undefined;
  let stderr = "";

  function deliver(): void {
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        transport.onmessage?.(message);
      } catch {
        // Many servers also log to standard output.
      }
    }
  }

  const transport: ProcessTransport = {
    async start(): Promise<void> {
      running = startProcess(argv, options);
      const { child, ended, stop } = running;
      child.stderr?.setEncoding("utf8").on("data", (text) => {
        stderr = (stderr + text).slice(-KEPT_ERROR_CHARACTERS);
      });
      child.stdout?.on("data", (chunk) => {
        try {
          buffer.append(chunk);
          deliver();
        } catch {
          ending = "it sent a message of more than 10 MB";
          void stop();
        }
      });
      void ended.then(({ code, error }) => {
        if (error)
          ending ??=
            error.code === "ENOENT" ? `\`${argv[0]}\` was not found` : `it could not be started (${error.code})`;
        ending ??= code === null ? "it was stopped" : `it exited with code ${code}`;
        transport.onclose?.();
      });
    },
    send: async (message) => void running?.child.stdin?.write(serializeMessage(message)),
    async close(): Promise<void> {
      running?.child.stdin?.end();
      await running?.stop();
    },
    postMortem: () => ({ ending, stderr }),
  };
  return transport;
}
