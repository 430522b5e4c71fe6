import { defineTool, type Feature, type Host, type ToolResult } from "@omo/core";
import * as z from "zod";

const NO_ANSWER = "No answer. Take the most sensible course that is easy to undo, and say what you assumed.";

/** `question`, for the user's own session while somebody is there. A child reports its doubts to its parent. */
export function questionFeature(host: Host): Feature {
  const tool = defineTool({
    name: "question",
    description: "Ask the user. They may also type an answer.",
    readOnly: true,
    input: z.object({ question: z.string(), options: z.array(z.string()).optional() }),
    async run({ question, options = [] }, { session, signal }): Promise<ToolResult> {
      return { text: (await host.question?.(session, { question, options }, signal)) ?? NO_ANSWER };
    },
  });
  return {
    name: "question",
    tools: [tool],
    hidesTool: ({ tool: name }, session) =>
      name === tool.name && (session.ancestors.length > 0 || host.attended?.(session) === false),
  };
}
