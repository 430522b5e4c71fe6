import type { Feature, RequestPlan, Services, Session } from "@omo/core";
import * as z from "zod";
import { optionalRecords } from "./records.ts";

export interface ThinkingOptions {
  folder: string;
  /** Mend the conversation when the provider refuses its thinking blocks. */
  recovers: boolean;
  /** Then send the failed request again, once. */
  resumes: boolean;
  /** Keep refused blocks out of all later turns, also after a restart. */
  validates: boolean;
}

interface State {
  /** The history holds blocks that the provider refuses. */
  refused: boolean;
  /** The turn that failed is going on. */
  resumed?: boolean;
}

/** Blocks out of order, present though thinking is off, altered, or signed for another model or account. */
const REFUSAL =
  /expected\W+(?:redacted_)?thinking|must (?:start with|be)\W+(?:a\W+)?thinking|thinking is disabled.*cannot contain|thinking\W+blocks?.*cannot be modified|invalid\W+(?:signature|data)\W+in\W+(?:redacted_)?thinking|final block.*cannot be\W+thinking/i;

const schema = (): z.ZodType<{ refused: boolean }> => z.object({ refused: z.boolean() });

export function thinkingFeature(
  { folder, recovers, resumes, validates }: ThinkingOptions,
  { host, switchModel }: Pick<Services, "host" | "switchModel">,
): Feature {
  const records = optionalRecords({ folder, kind: "thinking", schema }, host);
  const states = new Map<string, State>();

  function stateOf(session: Session): State {
    const state = states.get(session.id) ?? { refused: validates && records.get(session.id)?.refused === true };
    states.set(session.id, state);
    return state;
  }

  return {
    name: "session-recovery",
    beforeRequest(session): Partial<RequestPlan> | undefined {
      const { refused, resumed } = stateOf(session);
      // A turn with thinking must begin with a block of it, so one that has lost its blocks goes on without.
      if (resumed) return { dropThinking: true, settings: { thinking: { type: "disabled" } } };
      return refused ? { dropThinking: "earlier" } : undefined;
    },
    async onModelError({ message }, session): Promise<void> {
      const state = stateOf(session);
      if (!(recovers || validates) || state.resumed || !REFUSAL.test(message)) return;
      state.refused = true;
      if (validates) records.set(session.id, { refused: true });
      if (!recovers) return;
      state.resumed = resumes;
      const next = resumes && (await switchModel(session)) ? "Trying again without" : "Your next message leaves out";
      host.notify(`The provider refused this conversation's thinking blocks. ${next} the old ones.`, "warning");
    },
    onPrompt(_, session): undefined {
      stateOf(session).resumed = false;
    },
    onStop({ why }, session): void {
      if (why === "done" && !validates) states.delete(session.id);
    },
    onEvent({ type }, { id }): void {
      if (type !== "closed") return;
      states.delete(id);
      records.forget(id);
    },
  };
}
