import type { Command } from "@omo/cli";
import { teamFor } from "@omo/harness";
import { readCodexConfig } from "../codex-config.ts";
import { HOST_TRAITS } from "../host-traits.ts";
import { selectable } from "../primary-agent.ts";
import { ownHooks, withCodex } from "./codex-program.ts";
import { installFolder, marketplaceFile, removeOldPrograms, writePlugin } from "./plugin-files.ts";

export const command: Command = {
  options: { "trust-hooks": { type: "boolean", description: "Let Codex run omo's hooks, without asking" } },
  run: ({ values }, context) =>
    withCodex(context, async (codex): Promise<undefined> => {
      const host = { ...HOST_TRAITS, notify: context.warn, models: async () => [] };
      writePlugin(selectable(teamFor(context.config().config, host)));
      await codex.request("marketplace/add", { source: installFolder() });
      await codex.request("plugin/install", { marketplacePath: marketplaceFile(), pluginName: "omo" });
      removeOldPrograms();
      if (readCodexConfig().features?.mcp_connection_sharing === undefined) {
        await codex.request("config/value/write", {
          keyPath: "features.mcp_connection_sharing",
          value: false,
          mergeStrategy: "upsert",
        });
      }
      if (!values["trust-hooks"] && !(await context.confirm("Let Codex run omo's hooks?"))) return;
      const hooks = await ownHooks(codex, context.cwd);
      const value = Object.fromEntries(hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]));
      await codex.request("config/batchWrite", { edits: [{ keyPath: "hooks.state", value, mergeStrategy: "upsert" }] });
    }),
};
