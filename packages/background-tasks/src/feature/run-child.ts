import { type Ending, errorMessage, type ModelChoice, type Services, type Session, type SpawnRequest } from "@omo/core";
import type { TaskRun } from "../execution.ts";

export interface Brief extends SpawnRequest {
  prompt: string;
  model?: ModelChoice;
}

/** A child that is at work for a task. */
export interface Worker {
  run: TaskRun;
  /** The user's own project, which differs from the root of an isolated child. */
  project: string;
  /** The folders that it works on a copy of. */
  originals: readonly string[];
}

function answerOf(ending: Ending): string {
  if (ending.why === "done") return ending.reply;
  if (ending.why === "aborted") throw new Error("The child was aborted.");
  const { message, status } = ending.error;
  throw new Error(status && !message.includes(String(status)) ? `${message} (HTTP ${status})` : message);
}

/** Runs a child of the host to its end. It is in `workers`, under its session's id, for as long as it works. */
export async function runChild(
  { spawn, host }: Services,
  workers: Map<string, Worker>,
  worker: Worker,
  parent: Session,
  { prompt, model, ...request }: Brief,
): Promise<string> {
  if (!spawn) throw new Error("This host cannot run child agents.");
  const { run } = worker;
  const child = await spawn(parent, request);
  workers.set(child.session.id, worker);
  try {
    run.note({ session: child.session.id });
    return answerOf(await child.run(prompt, { model, signal: run.signal }));
  } finally {
    // After a child that was slow to stop, a later task may have taken over its session.
    if (workers.get(child.session.id) === worker) workers.delete(child.session.id);
    // The answer does not wait for the host to tidy up.
    child.close().catch((error) => host.notify(`Could not close a child agent: ${errorMessage(error)}`, "warning"));
  }
}
