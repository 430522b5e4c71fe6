import { type Json, type Prompt, textOf, withoutUnset } from "./request.ts";
import type { Wire } from "./wire.ts";

/** OpenAI chat completions. */
export const chat: Wire = {
  path: "/v1/chat/completions",
  parse: (body): Prompt => ({
    messages: body.messages.map(({ role, content }: Json) => ({
      role: role === "developer" ? "system" : role,
      text: textOf(content),
    })),
    tools: (body.tools ?? []).map((tool: Json) => tool.function),
    settings: withoutUnset({
      temperature: body.temperature,
      top_p: body.top_p,
      maxTokens: body.max_completion_tokens ?? body.max_tokens,
      reasoningEffort: body.reasoning_effort,
      textVerbosity: body.verbosity,
    }),
    rawTools: body.tools ?? [],
    rawHistory: body.messages,
  }),
  stream({ id, model, text, calls, usage }): ReturnType<Wire["stream"]> {
    const chunk = (delta: object, finish_reason: string | null = null, extra = {}): string => {
      const choices = [{ index: 0, delta, finish_reason }];
      return `data: ${JSON.stringify({ id, object: "chat.completion.chunk", created: 0, model, choices, ...extra })}\n\n`;
    };
    const callChunks = calls.map(({ id, tool, input }, index) =>
      chunk({
        tool_calls: [{ index, id, type: "function", function: { name: tool, arguments: JSON.stringify(input) } }],
      }),
    );
    const last = chunk({}, calls.length > 0 ? "tool_calls" : "stop", {
      usage: { prompt_tokens: usage.input, completion_tokens: usage.output, total_tokens: usage.input + usage.output },
    });
    return {
      head: [chunk({ role: "assistant", content: text || undefined })],
      tail: [...callChunks, last, "data: [DONE]\n\n"],
    };
  },
};
