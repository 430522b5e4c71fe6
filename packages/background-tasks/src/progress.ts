import { isOpenTodo, type SessionEvent } from "@omo/core";
import type { TaskRecord } from "./record.ts";

/** The end of a child's running output is what tells how far it came. */
const MAX_PARTIAL_CHARS = 100_000;

/** Writes a child's events into its record. */
export function trackProgress(record: TaskRecord): (event: SessionEvent) => void {
  const tools = new Map<string, string>();
  let newStep = false;

  function append(text: string): void {
    record.result += newStep && record.result ? `\n\n${text}` : text;
    newStep = false;
    if (record.result.length > 2 * MAX_PARTIAL_CHARS) record.result = record.result.slice(-MAX_PARTIAL_CHARS);
  }

  return (event) => {
    switch (event.type) {
      case "output":
        if (event.text) append(event.text);
        break;
      case "usage": {
        const { input, output, cost } = record.usage;
        record.usage = {
          input: input + event.usage.input,
          output: output + event.usage.output,
          cost: event.usage.cost === undefined ? cost : (cost ?? 0) + event.usage.cost,
        };
        newStep = true;
        break;
      }
      case "tool-start":
        tools.set(event.id, event.tool);
        record.tool = event.tool;
        newStep = true;
        break;
      case "tool-end":
        tools.delete(event.id);
        record.tool = [...tools.values()].at(-1);
        break;
      case "todos":
        record.openTodos = event.todos.filter(isOpenTodo).map(({ content }) => content);
        break;
    }
  };
}
