import { homedir } from "node:os";
import type { Terminal } from "./command.ts";

/** A reader that stops early, as `head` does, is no error. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}

export function processTerminal(): Terminal {
  return {
    script: process.argv[1] ?? "",
    cwd: process.cwd(),
    home: homedir(),
    env: process.env,
    print(text): void {
      process.stdout.off("error", ignoreClosedPipe).on("error", ignoreClosedPipe).write(`${text}\n`);
    },
    warn: (text): void => void process.stderr.write(`${text}\n`),
    async confirm(question): Promise<boolean | undefined> {
      if (!process.stdin.isTTY) return undefined;
      const { createInterface } = await import("node:readline");
      const prompt = createInterface({ input: process.stdin, output: process.stderr });
      const answer = await new Promise<string>((resolve, reject) => {
        // Ctrl-C and Ctrl-D both close it.
        prompt.once("close", () => reject(new DOMException("Stopped.", "AbortError")));
        prompt.question(`${question} [y/N] `, resolve);
      })
        .catch((error) => {
          process.stderr.write("\n");
          throw error;
        })
        .finally(() => prompt.close());
      return /^y(es)?$/i.test(answer.trim());
    },
  };
}
