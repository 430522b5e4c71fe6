import type { Places } from "../bridge/bridge.ts";
import { reportFailure, reportStart } from "../start-report.ts";
import type { Context } from "./api.ts";
import { applyMustAsk, createAudience } from "./audience.ts";

export async function setup(context: Context, places: Places): Promise<(() => Promise<void>) | undefined> {
  const audience = await createAudience(context);
  try {
    const stop = await (await import("./start.ts")).start(context, audience, places);
    reportStart();
    return stop;
  } catch (error) {
    audience.notify(reportFailure(error), "warning");
    await context.permission.hook("evaluate", async (check) => applyMustAsk(check));
    for (const hook of ["experimental.idle", "retry"] as const) {
      await context.session.hook(hook, ({ sessionID }) => audience.flush(sessionID));
    }
    return undefined;
  }
}
