import { gate, type ModelRequest, type Step } from "@omo/testkit";

/** A request that waits for its reply. */
export interface Cue {
  request: ModelRequest;
  reply(step: Step): void;
}

/** One conversation, answered request by request. */
export interface Puppet {
  /** Goes into the script. */
  step(request: ModelRequest): Promise<Step>;
  next(): Promise<Cue>;
}

const PATIENCE_MS = 60_000;

export function puppet(): Puppet {
  const cues: Cue[] = [];
  let arrival = gate();
  return {
    step(request): Promise<Step> {
      return new Promise((reply) => {
        // Hosts also ask for titles, which come without tools.
        if (request.tools.length === 0) return reply("Benchmark");
        cues.push({ request, reply });
        arrival.open();
      });
    },
    async next(): Promise<Cue> {
      arrival = gate();
      const timer = setTimeout(arrival.open, cues.length > 0 ? 0 : PATIENCE_MS);
      await arrival.opened;
      clearTimeout(timer);
      const cue = cues.shift();
      if (!cue) throw new Error(`No request came for ${PATIENCE_MS} ms.`);
      return cue;
    },
  };
}
