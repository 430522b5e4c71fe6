import type { Call } from "./call.ts";
import type { Session } from "./session.ts";
import type { Tool } from "./tool.ts";

/** A stored call of one of omo's tools, with the arguments as the model wrote them. */
export function pastCall(tool: Tool, { id, input }: Pick<Call, "id" | "input">, session: Session): Call {
  const call = { id, tool: tool.name, like: tool.like, input };
  try {
    return { ...call, actions: tool.actions?.(tool.repair?.(input) ?? input, session) ?? [] };
  } catch {
    // Its arguments were invalid, so it did nothing.
    return { ...call, actions: [] };
  }
}
