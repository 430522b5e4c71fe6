import type { Topic } from "./frame/index.ts";

/** Each topic's file exports `topic`. */
export const TOPICS: Record<string, () => Promise<{ topic: Topic }>> = {
  overhead: () => import("./overhead.ts"),
  size: () => import("./size.ts"),
};
