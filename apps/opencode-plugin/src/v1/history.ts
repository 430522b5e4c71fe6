import type { Site } from "../bridge/bridge.ts";
import { hostCall } from "../bridge/calls.ts";
import type { Piece, StoredCall } from "../bridge/history.ts";
import type { Conversation } from "../bridge/link.ts";
import { reviseHostResult } from "../bridge/tools.ts";
import type { Message, ToolPart } from "./api.ts";
import { callMade, savePart } from "./drawing.ts";
import type { Instance } from "./link.ts";

/** Gives the model its own calls back, and the features the failures for which the host calls no hook. */
export async function restoreHistory(
  site: Site,
  { client, turns }: Instance,
  conversation: Conversation,
  messages: Message[],
): Promise<void> {
  const { session } = conversation;
  const { failed } = turns.of(session);
  for (const part of messages.flatMap(({ parts }) => parts)) {
    if (part.type !== "tool") continue;
    ({ tool: part.tool, input: part.state.input } = callMade(part));
    if (!failed.delete(part.id)) continue;
    const call = hostCall(site.link.dialect, part.callID, part.tool, part.state.input, session.cwd);
    const error = await reviseHostResult(site, conversation, call, { text: part.state.error ?? "", failed: true });
    if (error === undefined) continue;
    part.state.error = error;
    await savePart(client, part);
  }
}

/** What the host sends in place of a result that it has pruned itself. */
const CLEARED = "[Old tool result content cleared]";

function pieceOf({ callID, tool, state }: ToolPart): StoredCall {
  const failed = state.status === "error";
  const stored = (failed ? state.error : state.output) ?? "";
  return {
    id: callID,
    name: tool,
    input: state.input,
    result: { text: state.time?.compacted ? CLEARED : stored, failed },
    hasMedia: Boolean(state.attachments?.length),
    replace({ input, text }): void {
      state.input = input ?? state.input;
      if (text !== undefined) state[failed ? "error" : "output"] = text;
    },
  };
}

export function* piecesOf(messages: Message[]): Iterable<Piece> {
  for (const { info, parts } of messages) {
    if (info.role === "assistant" && parts.some(({ type }) => type === "text" || type === "tool")) yield "step";
    for (const part of parts) {
      if (part.type === "tool" && ["completed", "error"].includes(part.state.status)) yield pieceOf(part);
      else if ("text" in part) yield part.text.length;
    }
  }
}
