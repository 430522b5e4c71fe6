import type { Places } from "../bridge/bridge.ts";
import { startFailure } from "../start-failure.ts";
import type { Context } from "./api.ts";
import { createAudience } from "./audience.ts";

export async function setup(context: Context, places: Places): Promise<(() => Promise<void>) | undefined> {
  const audience = await createAudience(context);
  try {
    return await (await import("./start.ts")).start(context, audience, places);
  } catch (error) {
    audience.notify(startFailure(error), "warning");
    for (const hook of ["experimental.idle", "retry"] as const) {
      await context.session.hook(hook, ({ sessionID }) => audience.flush(sessionID));
    }
    return undefined;
  }
}
