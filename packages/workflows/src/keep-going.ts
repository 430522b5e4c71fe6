import { type Command, type Feature, type PromptPlan, type Services, type Session, sessionState } from "@omo/core";
import type { Goal, Round } from "./goal.ts";

export interface KeepGoingOptions {
  /** The most important first. A goal gets a round once those before it are met. */
  goals: readonly Goal[];
  /** False for a planning or read-only agent. */
  mayWork(session: Session): boolean;
  /** Changes when a file or todo does. */
  snapshot(session: Session): Promise<string>;
}

interface Effort {
  /** Until the user's next message. */
  paused: boolean;
  outOfSteps?: boolean;
  questions: number;
  rounds: number;
  idleRounds: number;
  snapshot?: string;
}

const MAX_IDLE_ROUNDS = 3;
const MAX_ROUNDS = 100;
const OUT_OF_STEPS = "the agent has used its maxSteps. It goes on after your next message.";
const ENDS_IN_QUESTION = /[?？][\s*_"')]*$/;

/** Decides, for every goal, whether a session that has stopped gets another round. */
export function keepGoing({ goals, mayWork, snapshot }: KeepGoingOptions, { host, halt }: Services): Feature {
  const efforts = sessionState<Effort>(() => ({ paused: false, questions: 0, rounds: 0, idleRounds: 0 }));
  const openGoals = (session: Session): Goal[] =>
    session.ancestors.length > 0 || efforts.of(session).paused || !mayWork(session)
      ? []
      : goals.filter((goal) => goal.isOpen(session));

  function pause(session: Session, notice: string): void {
    efforts.of(session).paused = true;
    host.notify(notice, "warning");
  }

  function giveUp(goal: Goal, session: Session, reason: string): void {
    pause(session, `Stopped ${goal.label}: ${reason}`);
    host.failRun?.(session, { minor: goal.unasked });
  }

  function awaitsAnswer(goal: Goal, { reply, session }: Round): boolean {
    if (efforts.of(session).questions > 0) return true;
    return !goal.ignoresQuestions && host.attended?.(session) !== false && ENDS_IN_QUESTION.test(reply.slice(-100));
  }

  async function stallOf(goal: Goal, session: Session): Promise<string | undefined> {
    const effort = efforts.of(session);
    const now = `${goal.mark?.(session)} ${await snapshot(session)}`;
    effort.idleRounds = now === effort.snapshot ? effort.idleRounds + 1 : 0;
    effort.snapshot = now;
    if (effort.idleRounds >= MAX_IDLE_ROUNDS) return `${MAX_IDLE_ROUNDS} rounds changed no file, todo or plan item.`;
    return !goal.capped && ++effort.rounds > MAX_ROUNDS ? `it is still open after ${MAX_ROUNDS} rounds.` : undefined;
  }

  async function pursue(goal: Goal, round: Round): Promise<string | undefined> {
    const { session, signal } = round;
    if (awaitsAnswer(goal, round)) return void pause(session, `Paused ${goal.label} for your answer.`);
    const next = await goal.next(round);
    if (next === undefined || signal.aborted) return undefined;
    if (typeof next !== "string") return void giveUp(goal, session, next.gaveUp);
    if (efforts.of(session).outOfSteps) return void giveUp(goal, session, OUT_OF_STEPS);
    const stall = await stallOf(goal, session);
    if (!stall) return efforts.of(session).paused ? undefined : next;
    goal.abandon?.(session);
    return void giveUp(goal, session, stall);
  }

  const stop: Command = {
    name: "stop-continuation",
    description: "Stop loops, plans and todos from resuming the agent until your next message",
    source: "built-in",
    run(_, session): PromptPlan {
      efforts.of(session).paused = true;
      halt(session);
      return { notice: "Nothing will resume the agent until your next message. /cancel-ralph ends a loop for good." };
    },
  };

  return {
    name: "keep-going",
    commands: () => [stop],
    onPrompt: (_, session): undefined => void efforts.forget(session),
    onEvent({ type }, session): void {
      if (type === "closed") efforts.forget(session);
      else if (type === "out-of-steps") efforts.of(session).outOfSteps = true;
      else if (type === "asking") efforts.of(session).questions++;
      else if (type === "answered") efforts.of(session).questions = Math.max(efforts.of(session).questions - 1, 0);
    },
    onStop({ why }, session): void {
      const [goal] = why === "error" ? openGoals(session) : [];
      if (goal) pause(session, `Paused ${goal.label} after that error. It goes on after your next message.`);
    },
    async carryOn(reply, session, signal): Promise<string | undefined> {
      for (const goal of openGoals(session)) {
        const prompt = await pursue(goal, { reply, session, signal });
        if (prompt !== undefined || signal.aborted || efforts.of(session).paused) return prompt;
      }
      return undefined;
    },
  };
}
