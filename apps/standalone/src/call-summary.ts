import { oneLine } from "./printable.ts";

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
  return oneLine(words.join(" · ") + (fields.run_in_background === true ? " (background)" : ""));
}
