import { errorMessage, type Feature, type Services } from "@omo/core";
import { compactionFeature } from "./feature/compaction.ts";
import { createGauge } from "./feature/gauge.ts";
import { monitorFeature } from "./feature/monitor.ts";
import type { PruningOptions } from "./feature/pruning.ts";
import { type ThinkingOptions, thinkingFeature } from "./feature/thinking.ts";
import { truncatorFeature } from "./feature/truncator.ts";
import { outputSaver, removeOlder } from "./saved-outputs.ts";
import type { Save } from "./truncate.ts";

export interface ContextOptions extends Omit<PruningOptions, "folder"> {
  /** For what is remembered of each session. It must lie outside the project. */
  folder: string;
  /** For the full text of what was cut or pruned. The model must be allowed to read it. */
  outputFolder: string;
  truncate: false | "searches" | "all";
  /** Tell the user when the window fills up. */
  monitor: boolean;
  /** Carry the agent, its todos and the user's words through a compaction. */
  keeps: boolean;
  thinking: Omit<ThinkingOptions, "folder">;
}

const OUTPUT_DAYS = 7;
const RECORD_DAYS = 30;
const HOUR_MS = 3_600_000;

/** List these after every feature that needs a result whole, or plans a request's settings. */
export async function contextFeatures(options: ContextOptions, services: Services): Promise<Feature[]> {
  const { folder, outputFolder, truncate } = options;
  const { host } = services;
  const gauge = createGauge(host);
  const saveOutput = outputSaver(outputFolder);
  let warned = false;
  let sweptAt = 0;

  const save: Save = (text) => {
    try {
      return saveOutput(text);
    } catch (error) {
      if (!warned) host.notify(`Outputs stay whole, as they cannot be saved: ${errorMessage(error)}`, "warning");
      warned = true;
      return undefined;
    }
  };

  const expiry: Feature = {
    name: "saved-outputs",
    async onStop(): Promise<void> {
      if (Date.now() - sweptAt < HOUR_MS) return;
      sweptAt = Date.now();
      await Promise.all([removeOlder(outputFolder, OUTPUT_DAYS), removeOlder(folder, RECORD_DAYS)]);
    },
  };

  const prunes = host.editsRequests && (options.prune || options.cutOnOverflow);
  const pruning =
    prunes && (await import("./feature/pruning.ts")).pruningFeature(options, { ...services, gauge, save });
  return [
    gauge.feature,
    expiry,
    truncate && truncatorFeature(truncate, { gauge, save, host }),
    options.monitor && monitorFeature(gauge, host),
    options.keeps && compactionFeature(folder, host),
    host.editsRequests && thinkingFeature({ ...options.thinking, folder }, services),
    pruning,
  ].filter((feature) => typeof feature === "object");
}
