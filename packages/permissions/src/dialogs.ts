import type { Hooks, Question, Session } from "@omo/core";
import PQueue from "p-queue";
import { matches } from "./wildcard.ts";

/** A refusal is worded for the model. */
export type Answer = "once" | "always" | { refusal: string };

/** For a host that has dialogs, but keeps neither their order nor their answers. Both reject on an abort. */
export interface Dialogs {
  /** Shows one at a time, and tells the features that the session is waiting for the user. */
  inTurn<Value>(session: Session, signal: AbortSignal, show: () => Promise<Value>): Promise<Value>;
  /** Returns the refusal, if it is one. `show` is skipped when an earlier "always" covers the question. */
  refusal(
    question: Question,
    session: Session,
    signal: AbortSignal,
    show: () => Promise<Answer>,
  ): Promise<string | undefined>;
}

export function createDialogs(emit: Hooks["emit"]): Dialogs {
  const queue = new PQueue({ concurrency: 1 });
  const always: string[] = [];

  const isRemembered = ({ remember = [] }: Question): boolean =>
    remember.length > 0 && remember.every((scope) => always.some((pattern) => matches(pattern, scope)));

  const inTurn: Dialogs["inTurn"] = async (session, signal, show) => {
    emit({ type: "asking" }, session);
    try {
      return await queue.add(show, { signal });
    } finally {
      emit({ type: "answered" }, session);
    }
  };

  return {
    inTurn,
    async refusal(question, session, signal, show): Promise<string | undefined> {
      if (isRemembered(question)) return undefined;
      return inTurn(session, signal, async () => {
        // The answer to a question ahead of this one may have covered it.
        const answer = isRemembered(question) ? "once" : await show();
        if (answer === "always") always.push(...(question.remember ?? []));
        return typeof answer === "object" ? answer.refusal : undefined;
      });
    },
  };
}
