import type { Feature, Host, Session } from "@omo/core";
import type { Gauge } from "./gauge.ts";

const SHARE = 0.7;
/** No model that can run an agent has a smaller window, so below this the host need not be asked. */
const SMALLEST_WINDOW = 8000;

/** Tells the user, once between compactions. The model is not told: it can do nothing about it but hurry. */
export function monitorFeature(gauge: Gauge, host: Pick<Host, "notify">): Feature {
  const told = new Set<string>();

  async function check(session: Session): Promise<undefined> {
    const used = gauge.used(session);
    if (session.ancestors.length > 0 || told.has(session.id) || used < SMALLEST_WINDOW * SHARE) return;
    const window = await gauge.window(session);
    if (!window || used < window * SHARE) return;
    told.add(session.id);
    const [some, all] = [used, window].map((tokens) => Math.round(tokens).toLocaleString("en"));
    host.notify(`The context is ${Math.round((100 * used) / window)}% full: ${some} of ${all} tokens.`);
  }

  return {
    name: "context-window-monitor",
    beforeRequest: check,
    onStop: (_, session) => check(session),
    onEvent({ type }, { id }): void {
      if (type === "compacted" || type === "closed") told.delete(id);
    },
  };
}
