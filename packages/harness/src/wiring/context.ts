import { join } from "node:path";
import { type Config, canonicalToolName } from "@omo/config";
import { type Feature, omoHome } from "@omo/core";
import type { PruneSettings } from "@omo/dcp-pruner";
import { contextFeatures } from "@omo/dcp-pruner/feature";
import type { Setup } from "../setup.ts";

function settingsOf(pruning: Config["experimental"]["dynamic_context_pruning"]): PruneSettings {
  const { turn_protection: recent, protected_tools, strategies } = pruning;
  const { deduplication, supersede_writes: writes, purge_errors: errors, mask_old_outputs: mask } = strategies;
  return {
    protectedTurns: recent.enabled ? recent.turns : 0,
    protectedTools: protected_tools.flatMap((name) => [name, canonicalToolName(name)]),
    deduplicate: deduplication.enabled,
    supersedeWrites: writes.enabled && (writes.aggressive ? "aggressive" : "whole"),
    purgeErrorsAfter: errors.enabled && errors.turns,
    maskAfter: mask.enabled && mask.turns,
  };
}

export function wireContext({ config, home, services, permissions, hookEnabled }: Setup): Promise<Feature[]> {
  const { dynamic_context_pruning: pruning, ...experimental } = config.experimental;
  const outputFolder = services.host.outputFolder ?? join(omoHome(home), "outputs");
  permissions.allowReading(join(outputFolder, "*.txt"));
  return contextFeatures(
    {
      folder: join(omoHome(home), "context"),
      outputFolder,
      prune: pruning.enabled,
      settings: settingsOf(pruning),
      notification: pruning.notification,
      cutOnOverflow: experimental.aggressive_truncation && hookEnabled("anthropic-context-window-limit-recovery"),
      truncate: hookEnabled("tool-output-truncator") && (experimental.truncate_all_tool_outputs ? "all" : "searches"),
      monitor: hookEnabled("context-window-monitor"),
      keeps: hookEnabled("compaction-context-injector"),
      thinking: {
        recovers: hookEnabled("session-recovery"),
        resumes: experimental.auto_resume,
        validates: hookEnabled("thinking-block-validator"),
      },
    },
    services,
  );
}
