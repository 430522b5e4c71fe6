import { type Json, type Message, type Prompt, textOf, withoutUnset } from "./request.ts";
import { namedEvent, type Wire } from "./wire.ts";

function messagesOf({ role, content }: Json): Message[] {
  if (role !== "user" || !Array.isArray(content)) return [{ role, text: textOf(content) }];
  return content.map((part) =>
    part.type === "tool_result" ? { role: "tool", text: textOf(part.content) } : { role, text: part.text ?? "" },
  );
}

const blockStart = (index: number, content_block: object, delta: object): string[] => [
  namedEvent("content_block_start", { index, content_block }),
  namedEvent("content_block_delta", { index, delta }),
];

/** Anthropic messages. */
export const anthropic: Wire = {
  path: "/v1/messages",
  parse(body): Prompt {
    const rawHistory = [{ role: "system", content: body.system }, ...body.messages];
    return {
      messages: rawHistory.flatMap(messagesOf),
      tools: (body.tools ?? []).map(({ name, description, input_schema: parameters }: Json) => ({
        name,
        description,
        parameters,
      })),
      settings: withoutUnset({
        temperature: body.temperature,
        top_p: body.top_p,
        maxTokens: body.max_tokens,
        reasoningEffort: body.output_config?.effort,
        thinking:
          body.thinking && withoutUnset({ type: body.thinking.type, budgetTokens: body.thinking.budget_tokens }),
      }),
      rawTools: body.tools ?? [],
      rawHistory,
    };
  },
  stream({ id, model, text, thinking, calls, usage }): ReturnType<Wire["stream"]> {
    const tokens = { input_tokens: usage.input, output_tokens: usage.output };
    const message = { id, type: "message", role: "assistant", model, content: [], usage: tokens };
    const thought = [
      ...blockStart(0, { type: "thinking", thinking: "" }, { type: "thinking_delta", thinking }),
      namedEvent("content_block_delta", { index: 0, delta: { type: "signature_delta", signature: `signed-${id}` } }),
      namedEvent("content_block_stop", { index: 0 }),
    ];
    const first = thinking ? 1 : 0;
    const callBlocks = calls.flatMap(({ id, tool, input }, position) => {
      const index = first + position + (text ? 1 : 0);
      const delta = { type: "input_json_delta", partial_json: JSON.stringify(input) };
      return [
        ...blockStart(index, { type: "tool_use", id, name: tool, input: {} }, delta),
        namedEvent("content_block_stop", { index }),
      ];
    });
    return {
      head: [
        namedEvent("message_start", { message }),
        ...(thinking ? thought : []),
        ...(text ? blockStart(first, { type: "text", text: "" }, { type: "text_delta", text }) : []),
      ],
      tail: [
        ...(text ? [namedEvent("content_block_stop", { index: first })] : []),
        ...callBlocks,
        namedEvent("message_delta", {
          delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" },
          usage: tokens,
        }),
        namedEvent("message_stop"),
      ],
    };
  },
};
