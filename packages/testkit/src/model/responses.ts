import { type Json, type Message, type OfferedTool, type Prompt, textOf, withoutUnset } from "./request.ts";
import { type Answer, namedEvent, type Wire } from "./wire.ts";

function messageOf(item: Json): Message[] {
  if (item.type === "additional_tools") return [];
  if (item.type?.endsWith("_output"))
    return [{ role: "tool", text: textOf(item.output ?? JSON.stringify(item.tools)) }];
  if (item.type === "agent_message") return [{ role: "user", text: textOf(item.content) }];
  return [{ role: item.role === "developer" ? "system" : (item.role ?? "assistant"), text: textOf(item.content) }];
}

function toolsOf(tool: Json, namespace?: string): OfferedTool[] {
  if (tool.type === "namespace") return tool.tools.flatMap((inner: Json) => toolsOf(inner, tool.name));
  return [
    { name: tool.name ?? tool.type, description: tool.description ?? "", parameters: tool.parameters, namespace },
  ];
}

function callEvents({ id, tool, input, namespace }: Answer["calls"][number], output_index: number): string[] {
  const call = { id: `item_${id}`, call_id: id, name: tool, namespace, status: "completed" };
  const item =
    typeof input === "string"
      ? { ...call, type: "custom_tool_call", input }
      : { ...call, type: "function_call", arguments: JSON.stringify(input) };
  return [
    namedEvent("response.output_item.added", { output_index, item }),
    namedEvent("response.output_item.done", { output_index, item }),
  ];
}

/** OpenAI Responses. */
export const responses: Wire = {
  path: "/v1/responses",
  parse(body): Prompt {
    const declarations = body.input.filter((item: Json) => item.type === "additional_tools");
    const rawTools = [body, ...declarations].flatMap(({ tools }) => tools ?? []);
    const instructions = body.instructions ? [{ role: "system", content: body.instructions }] : [];
    const rawHistory = [...instructions, ...body.input];
    return {
      messages: rawHistory.flatMap(messageOf),
      tools: rawTools.flatMap((tool) => toolsOf(tool)),
      settings: withoutUnset({
        temperature: body.temperature,
        top_p: body.top_p,
        maxTokens: body.max_output_tokens,
        reasoningEffort: body.reasoning?.effort,
        textVerbosity: body.text?.verbosity,
      }),
      rawTools,
      rawHistory,
    };
  },
  stream({ id, model, text, calls, usage }): ReturnType<Wire["stream"]> {
    const item = { type: "message", role: "assistant", id: `msg_${id}` };
    const part = { type: "output_text", text, annotations: [] };
    const place = { item_id: item.id, output_index: 0, content_index: 0 };
    const textStart = [
      namedEvent("response.output_item.added", { output_index: 0, item: { ...item, content: [] } }),
      namedEvent("response.content_part.added", { ...place, part: { ...part, text: "" } }),
      namedEvent("response.output_text.delta", { ...place, delta: text }),
    ];
    const textEnd = namedEvent("response.output_item.done", { output_index: 0, item: { ...item, content: [part] } });
    const tokens = { input_tokens: usage.input, output_tokens: usage.output, total_tokens: usage.input + usage.output };
    return {
      head: [namedEvent("response.created", { response: { id, model, created_at: 0 } }), ...(text ? textStart : [])],
      tail: [
        ...(text ? [textEnd] : []),
        ...calls.flatMap((call, index) => callEvents(call, index + (text ? 1 : 0))),
        namedEvent("response.completed", { response: { id, status: "completed", usage: tokens } }),
      ],
    };
  },
};
