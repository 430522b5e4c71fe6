import { type Feature, type RequestPlan, type Services, type Session, sessionState, type Verdict } from "@omo/core";
import type { RoutedTeam } from "./team.ts";

const FINAL_STEP =
  "You have reached your step limit, and tools are off. Summarise what you did, what you found and what remains.";

/** `maxSteps`: the last step for a user's message has no tools. */
export function stepLimitFeature(team: RoutedTeam, { emit }: Pick<Services, "emit">): Feature {
  const steps = sessionState(() => ({ taken: 0 }));
  const isSpent = (session: Session): boolean =>
    steps.of(session).taken >= (team.role(session)?.maxSteps ?? Number.POSITIVE_INFINITY);

  return {
    name: "step-limit",
    onPrompt: (_, session): undefined => void steps.forget(session),
    beforeRequest(session, { retry }): Partial<RequestPlan> | undefined {
      if (!retry) steps.of(session).taken++;
      if (!isSpent(session)) return undefined;
      emit({ type: "out-of-steps" }, session);
      return { finalStep: FINAL_STEP };
    },
    // Not every host can take the tools out of a request.
    beforeTool: ({ automatic }, session): Verdict | undefined =>
      !automatic && isSpent(session) ? { deny: FINAL_STEP } : undefined,
    onEvent(event, session): void {
      if (event.type === "closed") steps.forget(session);
    },
  };
}
