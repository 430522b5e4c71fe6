import type { Json, Prompt } from "./request.ts";
import type { Reply, ToolCall } from "./script.ts";

export interface Answer {
  id: string;
  model: string;
  text: string;
  thinking?: string;
  calls: (ToolCall & { id: string })[];
  usage: NonNullable<Reply["usage"]>;
}

/** One provider API. */
export interface Wire {
  path: string;
  parse(body: Json): Prompt;
  /** Server-sent events. A stream stalls or breaks between `head`, which ends with the text, and `tail`. */
  stream(answer: Answer): { head: string[]; tail: string[] };
}

export const namedEvent = (type: string, data: object = {}): string =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;
