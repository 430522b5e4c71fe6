import type { Topic } from "./frame/index.ts";

/** Each topic's file exports `topic`. */
export const TOPICS: Record<string, () => Promise<{ topic: Topic }>> = {
  tokens: () => import("./overhead/tokens.ts"),
  startup: () => import("./overhead/startup.ts"),
  memory: () => import("./overhead/memory.ts"),
  steps: () => import("./overhead/steps.ts"),
  commands: () => import("./everyday/commands-topic.ts"),
  tools: () => import("./everyday/tools-topic.ts"),
  "hashline-hosts": () => import("./hashline/hosts-topic.ts"),
  "hashline-safety": () => import("./hashline/safety-topic.ts"),
  "hashline-speed": () => import("./hashline/speed-topic.ts"),
  config: () => import("./config.ts"),
  delegation: () => import("./tasks/delegation.ts"),
  wake: () => import("./tasks/wake.ts"),
  scheduling: () => import("./tasks/scheduling.ts"),
  "pruning-cost": () => import("./pruning/cost-topic.ts"),
  "pruning-speed": () => import("./pruning/speed-topic.ts"),
  "code-tools": () => import("./code-tools/tools-topic.ts"),
  comments: () => import("./code-tools/comments-topic.ts"),
  skills: () => import("./skills.ts"),
  size: () => import("./size.ts"),
};
