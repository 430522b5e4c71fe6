import type { RequestPlan } from "./agent.ts";

/** How many of a request's messages, from the first on, must lose their thinking blocks. */
export function messagesWithoutThinking(
  drop: RequestPlan["dropThinking"],
  messages: readonly { role: string }[],
): number {
  if (drop === "earlier") return messages.findLastIndex(({ role }) => role === "user") + 1;
  return drop ? messages.length : 0;
}
