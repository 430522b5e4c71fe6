import { type Feature, type RequestPlan, type Session, sessionState, type Verdict } from "@omo/core";
import type { RoutedTeam } from "./team.ts";

const FINAL_STEP =
  "You have reached your step limit, and tools are off. Summarise what you did, what you found and what remains.";

/** `maxSteps`: the last step for a user's message has no tools. */
export function stepLimitFeature(team: RoutedTeam): Feature {
  const steps = sessionState(() => ({ taken: 0 }));
  const isSpent = (session: Session): boolean =>
    steps.of(session).taken >= (team.role(session)?.maxSteps ?? Number.POSITIVE_INFINITY);

  return {
    name: "step-limit",
    onPrompt: (_, session): undefined => void steps.forget(session),
    beforeRequest(session, { retry }): Partial<RequestPlan> | undefined {
      if (!retry) steps.of(session).taken++;
      return isSpent(session) ? { finalStep: FINAL_STEP } : undefined;
    },
    // Not every host can take the tools out of a request.
    beforeTool: (_, session): Verdict | undefined => (isSpent(session) ? { deny: FINAL_STEP } : undefined),
    onEvent(event, session): void {
      if (event.type === "closed") steps.forget(session);
    },
  };
}
