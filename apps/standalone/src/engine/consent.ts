import type { Hooks, Host, HostAccess, Session } from "@omo/core";
import { matchesWildcard } from "@omo/harness/rule-lists";
import PQueue from "p-queue";
import type { PermissionRequest, User } from "./user.ts";

/** Puts the questions of every session to the user, one at a time. */
export interface Consent extends Pick<Host, "question"> {
  /** Rejects with the reason when the user refuses. */
  require(request: PermissionRequest, signal: AbortSignal): Promise<void>;
  /** For a call of an omo tool. pi has no rules of its own, so only omo's questions are left to settle. */
  access(session: Session, callId: string, signal: AbortSignal): HostAccess;
}

export function createConsent(user: User, emit: Hooks["emit"]): Consent {
  const dialogs = new PQueue({ concurrency: 1 });
  const always: string[] = [];

  function isRemembered({ question: { remember = [] } }: PermissionRequest): boolean {
    return remember.length > 0 && remember.every((scope) => always.some((pattern) => matchesWildcard(pattern, scope)));
  }

  async function inTurn<Value>(session: Session, signal: AbortSignal, ask: () => Promise<Value>): Promise<Value> {
    emit({ type: "asking" }, session);
    try {
      return await dialogs.add(ask, { signal });
    } finally {
      emit({ type: "answered" }, session);
    }
  }

  const ask = user.question?.bind(user);
  const consent: Consent = {
    access: (session, callId, signal) => ({
      callId,
      signal,
      permit: async (_, { question, change }) => question && consent.require({ session, question, change }, signal),
    }),
    question:
      ask &&
      ((session, question, signal): Promise<string | undefined> =>
        inTurn(session, signal, () => ask(session, question, signal))),
    async require(request, signal): Promise<void> {
      if (isRemembered(request)) return;
      await inTurn(request.session, signal, async () => {
        // The answer to a question ahead of this one may have covered it.
        const answer = isRemembered(request) ? "once" : await user.approve(request, signal);
        if (typeof answer === "object") throw new Error(answer.refusal);
        if (answer === "always") always.push(...(request.question.remember ?? []));
      });
    },
  };
  return consent;
}
