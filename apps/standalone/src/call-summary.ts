import { oneLine } from "./printable.ts";

const MAX_LENGTH = 300;

/** The arguments that say most about a call, in the order in which they are shown. */
const TELLING = [
  "subagent_type",
  "category",
  "description",
  "command",
  "pattern",
  "path",
  "file_path",
  "url",
  "question",
  "name",
  "task_id",
  "taskId",
];

/** A call's arguments in a few words. They may be incomplete, or not what the tool expects. */
export function callSummary(input: unknown): string {
  const fields = (input ?? {}) as Record<string, unknown>;
  const words = TELLING.map((key) => fields[key]).filter((value) => typeof value === "string" && value !== "");
  // What `use_tool` passes on.
  if (fields.arguments) words.push(JSON.stringify(fields.arguments));
  const text = oneLine(words.join(" · "));
  const kept = text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
  return kept + (fields.run_in_background === true ? " (background)" : "");
}
