import type { Places } from "../bridge/bridge.ts";
import { currentServices } from "../bridge/services.ts";
import { reportFailure, reportStart } from "../start-report.ts";
import type { Hooks, PluginInput } from "./api.ts";
import { createClient } from "./client.ts";
import { currentMode } from "./mode.ts";
import { createNotices } from "./notices.ts";

/** omo starts in the `config` hook, the first to know the user's agents. The host looks up the other hooks later. */
export function server(input: PluginInput, places: Places): Hooks {
  const { directory, worktree } = input;
  const client = createClient(input);
  const mode = currentMode();
  const notices = createNotices(client, mode);
  const hooks: Hooks = {
    "chat.message": async () => notices.open(),
    async config(config): Promise<void> {
      try {
        const services = currentServices();
        const { start } = await import("./start.ts");
        await start(hooks, { directory, worktree, client, config, mode, notices, services }, places);
        reportStart();
      } catch (error) {
        notices.notify(reportFailure(error), "warning");
      }
    },
  };
  return hooks;
}
