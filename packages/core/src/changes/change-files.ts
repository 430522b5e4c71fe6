import { rmSync } from "node:fs";
import { errorMessage } from "../error-message.ts";
import { shownPath } from "../hits.ts";
import { type Journal, setAside, writeEntry } from "./journal.ts";
import { carryOut, inOrder, type Place, type Step, sameBytes, stateOf, traceOf, undo } from "./steps.ts";

export type { Journal } from "./journal.ts";
export { recoverChanges } from "./recover.ts";
export { type Step, sameBytes } from "./steps.ts";

export interface ChangeOptions extends Place {
  signal?: AbortSignal;
  /** Lets `recoverChanges` undo what a killed process left half done. */
  journal?: Journal;
}

/** `stuck` names the files that could not be put back as they were. */
export type Failure = { reason: string; stuck: string[] };

/** Changes every file or none. Resolves with nothing when it has changed them all. */
export async function changeFiles(steps: readonly Step[], options: ChangeOptions): Promise<Failure | undefined> {
  const { files, top, signal, journal } = options;
  const begun: Step[] = [];
  let entry: string | undefined;

  async function take(step: Step): Promise<void> {
    const name = shownPath(step.path, top);
    signal?.throwIfAborted();
    const now = await stateOf(step.path, files);
    if (!sameBytes(now?.bytes, step.from?.bytes)) throw new Error(`${name} changed in the meantime.`);
    if (!now && !step.to) return;
    begun.push(step);
    await carryOut(step, options).catch((error) => {
      throw new Error(`Writing ${name} failed: ${errorMessage(error).replace(/\.$/, "")}.`);
    });
  }

  try {
    // One write is atomic by itself.
    if (journal && steps.length > 1) entry = writeEntry(journal, top, steps.map(traceOf));
    await inOrder(steps, ({ to }) => !to, take);
    return undefined;
  } catch (error) {
    const stuck = await undo(begun.map(traceOf), options);
    const kept = entry && stuck.length > 0 ? ` ${setAside(entry)}` : "";
    return { reason: errorMessage(error) + kept, stuck: stuck.map((path) => shownPath(path, top)) };
  } finally {
    if (entry) rmSync(entry, { force: true });
  }
}
