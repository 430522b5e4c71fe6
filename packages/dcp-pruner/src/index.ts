export { CACHE_READ, CACHE_WRITE } from "./batch.ts";
export type { Reason } from "./entry.ts";
export { CHARS_PER_TOKEN } from "./measure.ts";
export { type Conditions, createPruner, type Prune, type Pruned, type Pruner, type PrunerOptions } from "./pruner.ts";
export { outputSaver, removeOlder } from "./saved-outputs.ts";
export { DEFAULT_SETTINGS, type PruneSettings } from "./settings.ts";
export { truncate } from "./truncate.ts";
