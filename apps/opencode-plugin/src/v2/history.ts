import type { Piece, StoredCall } from "../bridge/history.ts";
import type { Content, RequestMessage, RequestPart } from "./api.ts";

export function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  if (!Array.isArray(value)) return JSON.stringify(value) ?? "";
  return (value as Exclude<Content, string>).flatMap(({ text }) => text ?? []).join("\n");
}

function pieceOf(call: RequestPart, answer: RequestPart): StoredCall {
  const { type, value } = answer.result ?? {};
  const failed = type === "error";
  return {
    id: call.id ?? "",
    name: call.name ?? "",
    input: call.input,
    result: { text: textOf(value), failed },
    hasMedia: type === "content" && (value as { type: string }[]).some((part) => part.type !== "text"),
    replace({ input, text }): void {
      call.input = input ?? call.input;
      if (text !== undefined) answer.result = { type: failed ? "error" : "text", value: text };
    },
  };
}

/** The host sends a failure as JSON, whose escapes a model would copy from the lines that a rejected edit shows. */
export function unwrapFailures(messages: RequestMessage[]): void {
  for (const { role, content } of messages) {
    // The results in a reply are of the provider's own tools.
    if (role === "assistant") continue;
    for (const part of content) {
      const { result } = part;
      if (result?.type !== "error") continue;
      const { error } = Object(result.value);
      part.result = { type: "error", value: error?.message ?? textOf(result.value) };
    }
  }
}

/** Call after `unwrapFailures`. */
export function* piecesOf(messages: RequestMessage[]): Iterable<Piece> {
  const calls = new Map<string | undefined, RequestPart>();
  for (const { role, content } of messages) {
    if (role === "assistant") yield "step";
    for (const part of content) {
      if (part.type === "tool-call" && !part.providerExecuted) calls.set(part.id, part);
      const call = part.type === "tool-result" && calls.get(part.id);
      yield call ? pieceOf(call, part) : (part.text?.length ?? 0);
    }
  }
}
