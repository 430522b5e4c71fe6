import { stripVTControlCharacters } from "node:util";
import { errorMessage, type Services } from "@omo/core";
import { fill } from "./fill.ts";
import type { Round } from "./goal.ts";
import failedPrompt from "./prompts/loop-failed.md";

const TIME_LIMIT_MINUTES = 30;
const KEPT_CHARS = 4000;

export function holdsPromise(reply: string, promise: string): boolean {
  return Array.from(reply.matchAll(/<promise>((?:(?!<promise>).)*?)<\/promise>/gis), ([, text]) =>
    text?.trim(),
  ).includes(promise);
}

function ending(output: string): string {
  const text = stripVTControlCharacters(output).trim();
  return text.length > KEPT_CHARS ? `[start cut]\n${text.slice(-KEPT_CHARS)}` : text;
}

/** Runs `--until`. Returns what to tell the model when it fails, and nothing when it passes. */
export async function failureOf(
  command: string,
  { session, signal }: Round,
  shell: Services["shell"],
): Promise<string | { gaveUp: string } | undefined> {
  try {
    const limited = AbortSignal.any([signal, AbortSignal.timeout(TIME_LIMIT_MINUTES * 60_000)]);
    const { code, stdout, stderr } = await shell(command, session, { signal: limited });
    if (code === 0) return undefined;
    const outcome = code === null ? `was killed, or ran past ${TIME_LIMIT_MINUTES} minutes` : `exited with ${code}`;
    return fill(failedPrompt, {
      command,
      outcome,
      output: [stdout, stderr].map(ending).join("\n").trim() || undefined,
    });
  } catch (error) {
    return { gaveUp: `its --until command cannot run. ${errorMessage(error)}` };
  }
}
