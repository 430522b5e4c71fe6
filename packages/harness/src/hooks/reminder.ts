import { type Exchange, type Feature, type Services, type Session, sessionState } from "@omo/core";

export interface ReminderOptions {
  name: string;
  after: number;
  /** What the call adds to the count. The same thing counts once. */
  counts(exchange: Exchange): readonly string[];
  text(session: Session): string | undefined;
}

/** One hint for an agent that could delegate, and has been doing a lot without. */
export function delegationReminder({ name, after, counts, text }: ReminderOptions, { offers }: Services): Feature {
  const tallies = sessionState(() => ({ counted: new Set<string>(), isOver: false }));
  return {
    name,
    afterTool(exchange, session): { note?: string } | undefined {
      const tally = tallies.of(session);
      tally.isOver ||= exchange.like === "task" || session.ancestors.length > 0;
      if (tally.isOver || exchange.result.failed) return undefined;
      for (const each of counts(exchange)) tally.counted.add(each);
      tally.isOver = tally.counted.size >= after;
      return tally.isOver && offers({ tool: "delegate_task", like: "task" }, session)
        ? { note: text(session) }
        : undefined;
    },
    onEvent({ type }, session): void {
      if (type === "closed") tallies.forget(session);
    },
  };
}
