import type { Places } from "./bridge/bridge.ts";
import type { Hooks, PluginInput } from "./v1/api.ts";
import type { Context } from "./v2/api.ts";

interface Plugin {
  id: string;
  server(input: PluginInput): Promise<Hooks>;
  setup(context: Partial<Context>): Promise<(() => Promise<void>) | undefined>;
}

/** At every start, OpenCode 2 would parse and watch each file that a plain import leads to, the lazy ones included. */
function load<Module>(entry: string): Promise<Module> {
  // No compile cache: Bun's would take in every later plugin too, compile each at exit, and never drop an entry.
  return import(new URL(`${entry}.js`, import.meta.url).href);
}

/** OpenCode 1 calls `server` and OpenCode 2 `setup`, once for each folder. Neither loads the other's code. */
function createPlugin(): Plugin {
  // OpenCode 2 imports this module afresh for each folder, so its copies meet in the global object.
  const shared = globalThis as Record<symbol, Places | undefined>;
  const places: Places = shared[Symbol.for("omo.places")] ?? new Map();
  shared[Symbol.for("omo.places")] = places;
  return {
    id: "omo",
    server: async (input) => (await load<typeof import("./v1/server.ts")>("server")).server(input, places),
    async setup(context): ReturnType<Plugin["setup"]> {
      // OpenCode 1 calls this too, with a context that has no sessions.
      return context.session && (await load<typeof import("./v2/setup.ts")>("setup")).setup(context as Context, places);
    },
  };
}

export default createPlugin();
