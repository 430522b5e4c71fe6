import type { Hooks, Host, HostAccess, Session } from "@omo/core";
import { createDialogs } from "@omo/harness/dialogs";
import type { PermissionRequest, User } from "./user.ts";

/** Puts the questions of every session to the user, one at a time. */
export interface Consent extends Pick<Host, "question"> {
  /** Rejects with the reason when the user refuses. */
  require(request: PermissionRequest, signal: AbortSignal): Promise<void>;
  /** For a call of an omo tool. pi has no rules of its own, so only omo's questions are left to settle. */
  access(session: Session, callId: string, signal: AbortSignal): HostAccess;
}

export function createConsent(user: User, emit: Hooks["emit"]): Consent {
  const { inTurn, refusal } = createDialogs(emit);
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
      const refused = await refusal(request.question, request.session, signal, () => user.approve(request, signal));
      if (refused !== undefined) throw new Error(refused);
    },
  };
  return consent;
}
