import type { Command } from "@omo/cli";
import { SESSION_OPTIONS, sessionFlags } from "../flags.ts";

/** A longer delay overflows Node's timers, which then fire at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

export const command: Command = {
  arguments: "<message>",
  options: {
    ...SESSION_OPTIONS,
    timeout: { type: "string", value: "ms", description: "Give up after this many milliseconds" },
    json: { type: "boolean", description: "Print the outcome as one JSON object" },
    yes: { type: "boolean", short: "y", description: "Approve what would ask; a deny still holds" },
  },
  async run({ values, positionals }): Promise<number> {
    const timeoutMs = Number(values.timeout ?? 0);
    if (!(timeoutMs >= 0 && timeoutMs <= MAX_TIMEOUT_MS)) {
      throw new Error(`--timeout takes milliseconds, from 0 (no limit) to ${MAX_TIMEOUT_MS}, not "${values.timeout}".`);
    }
    const { run } = await import("./run.ts");
    const flags = sessionFlags(values, positionals.join(" "));
    return run({ ...flags, timeoutMs, json: values.json === true, yes: values.yes === true });
  },
};
