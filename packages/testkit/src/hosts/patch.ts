import type { ToolCall } from "../model/script.ts";

const marked = (mark: string, text: string): string[] =>
  text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => mark + line);

/** A neutral `write` or `edit` in the patch language of GPT models. */
export function asPatch({ tool, input }: ToolCall): string {
  const change =
    tool === "write"
      ? [`*** Add File: ${input.path}`, ...marked("+", input.content)]
      : [`*** Update File: ${input.path}`, "@@", ...marked("-", input.oldText), ...marked("+", input.newText)];
  return ["*** Begin Patch", ...change, "*** End Patch"].join("\n");
}
