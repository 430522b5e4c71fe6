import { type Feature, type Host, type Session, sessionState } from "@omo/core";

/** How full each session's context is, in tokens. */
export interface Gauge {
  feature: Feature;
  /** By the provider's last count, with what was added since. 0 after a compaction, which makes that count stale. */
  used(session: Session): number;
  add(session: Session, tokens: number): void;
  /** Undefined when the host does not know it. */
  window(session: Session): Promise<number | undefined>;
}

export function createGauge(host: Pick<Host, "models">): Gauge {
  const levels = sessionState(() => ({ used: 0, compacting: false }));
  const windows = new Map<string | undefined, Promise<number | undefined>>();

  async function lookUp(model: string | undefined): Promise<number | undefined> {
    const models = await host.models().catch(() => void windows.delete(model));
    return models?.find(({ id }) => id === model)?.contextWindow || undefined;
  }

  return {
    used: (session) => levels.of(session).used,
    add(session, tokens): void {
      levels.of(session).used += tokens;
    },
    window({ model }): Promise<number | undefined> {
      const window = windows.get(model) ?? lookUp(model);
      windows.set(model, window);
      return window;
    },
    feature: {
      name: "context-gauge",
      onCompact(_, session): undefined {
        Object.assign(levels.of(session), { used: 0, compacting: true });
      },
      beforeRequest(session): undefined {
        levels.of(session).compacting = false;
      },
      onEvent(event, session): void {
        if (event.type === "closed") levels.forget(session);
        else if (event.type === "compacted") levels.of(session).used = 0;
        // The summary's own request counts the old history, and a failed request counts nothing.
        else if (event.type === "usage" && event.usage.input > 0 && !levels.of(session).compacting) {
          levels.of(session).used = event.usage.input + event.usage.output;
        }
      },
    },
  };
}
