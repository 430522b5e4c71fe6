import type { McpTools } from "../mcp.ts";
import type { Sandbox } from "../sandbox/state.ts";
import { type Engine, startEngine } from "./engine.ts";

const IDLE_MS = 300_000;

export interface Lease {
  engine: Engine;
  release(): void;
}

export interface EngineKeeper {
  lease(sandbox: Sandbox): Promise<Lease>;
  /** Ends the app server, unless a child holds it. */
  rest(): Promise<void>;
}

/** One app server for all children. It starts on first use, again if it dies, and ends when it has been idle. */
export function keepEngine(tools: McpTools): EngineKeeper {
  let running: Promise<Engine> | undefined;
  let leases = 0;
  let idle: NodeJS.Timeout | undefined;

  function start(sandbox: Sandbox): Promise<Engine> {
    const started = startEngine(sandbox, tools);
    const forget = (): void => {
      if (running === started) running = undefined;
    };
    started.then(({ ended }) => ended).then(forget, forget);
    return started;
  }

  async function rest(): Promise<void> {
    if (leases > 0) return;
    const stopping = running;
    running = undefined;
    await stopping?.then(({ close }) => close()).catch(() => {});
  }

  function release(): void {
    leases--;
    clearTimeout(idle);
    idle = setTimeout(rest, IDLE_MS).unref();
  }

  return {
    rest,
    async lease(sandbox): Promise<Lease> {
      leases++;
      running ??= start(sandbox);
      try {
        return { engine: await running, release };
      } catch (error) {
        release();
        throw error;
      }
    },
  };
}
