import type { Ending } from "./event.ts";
import type { Hooks } from "./harness.ts";
import type { Child, Host } from "./host.ts";
import type { ModelChoice, ModelError } from "./model.ts";
import type { Session } from "./session.ts";

/** Hosts retry a failing provider for minutes, while the parent could be doing something about it. */
const MAX_FAILED_REQUESTS = 3;
const CARRY_ON = "The last request failed. Carry on with the task.";

/** Runs children to their real end: through their own background work, resumes and changes of model. */
export interface Children {
  spawn: Host["spawn"];
  /** For a running child or a user's session. Without a model, it tries the same again. False when the host cannot. */
  switchModel(session: Session, model?: ModelChoice): Promise<boolean>;
  requestFailed(error: ModelError, session: Session): void;
  requestSucceeded(session: Session): void;
}

interface Attempt {
  controller: AbortController;
  failures: number;
  cutShort?: { nextModel?: ModelChoice } | { error: ModelError };
}

export function createChildren(
  host: Host,
  lifecycle: { started(session: Session): void; onStop: Hooks["onStop"]; emit: Hooks["emit"] },
): Children {
  const attempts = new Map<string, Attempt>();
  const closing = new Map<string, Promise<unknown>>();

  function cutShort(attempt: Attempt, reason: Attempt["cutShort"]): void {
    attempt.cutShort ??= reason;
    attempt.controller.abort();
  }

  async function runTurn(child: Child, prompt: string, options: Parameters<Child["run"]>[1]): Promise<Ending> {
    const attempt: Attempt = { controller: new AbortController(), failures: 0 };
    attempts.set(child.session.id, attempt);
    const signal = AbortSignal.any([options.signal, attempt.controller.signal]);
    const ending = await child.run(prompt, { ...options, signal }).finally(() => attempts.delete(child.session.id));
    if (!attempt.cutShort || options.signal.aborted) return ending;
    if ("error" in attempt.cutShort) return { why: "error", error: attempt.cutShort.error };
    options.model = attempt.cutShort.nextModel ?? options.model;
    return runTurn(child, CARRY_ON, options);
  }

  function supervise(child: Child): Child {
    return {
      session: child.session,
      async run(brief, { model, signal }): Promise<Ending> {
        const options = { model, signal };
        lifecycle.started(child.session);
        for (let prompt = brief; ; ) {
          const ending: Ending = signal.aborted ? { why: "aborted" } : await runTurn(child, prompt, options);
          const resume = await lifecycle.onStop(ending, child.session, { hold: true, signal });
          if (resume === undefined) return signal.aborted ? { why: "aborted" } : ending;
          prompt = resume;
        }
      },
      close(): Promise<void> {
        const { id } = child.session;
        const closed = child.close().finally(() => {
          closing.delete(id);
          lifecycle.emit({ type: "closed" }, child.session);
        });
        closing.set(id, closed.catch(String));
        return closed;
      },
    };
  }

  const spawn = host.spawn?.bind(host);
  return {
    spawn:
      spawn &&
      (async (parent, request): Promise<Child> => {
        // A close that is still under way would free what the continued child holds.
        if (request.resume) await closing.get(request.resume);
        return supervise(await spawn(parent, request));
      }),
    async switchModel(session, nextModel): Promise<boolean> {
      const attempt = attempts.get(session.id);
      if (attempt) cutShort(attempt, { nextModel });
      else await host.switchModel?.(session, nextModel);
      return attempt !== undefined || host.switchModel !== undefined;
    },
    requestFailed(error, session): void {
      const attempt = attempts.get(session.id);
      if (attempt && ++attempt.failures >= MAX_FAILED_REQUESTS) cutShort(attempt, { error });
    },
    requestSucceeded(session): void {
      const attempt = attempts.get(session.id);
      if (attempt) attempt.failures = 0;
    },
  };
}
