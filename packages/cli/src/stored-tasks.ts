import { createTasks, duration, fileTaskStore, type TaskRecord, type Tasks, tasksFolder } from "@omo/background-tasks";
import type { Context } from "./command.ts";

export function storedTasks({ home, warn }: Context): Tasks {
  return createTasks({ store: fileTaskStore(tasksFolder(home), warn) });
}

/** Scripts rely on `model` being there. */
export function taskJson({ process: _, ...task }: TaskRecord): object {
  return { ...task, model: task.model ?? null };
}

/** The time it has run, its tokens and its cost. What is not known is blank. */
export function taskFigures({ startedAt, endedAt, status, usage }: TaskRecord): [string, string, string] {
  const end = status === "running" ? Date.now() : endedAt;
  return [
    startedAt && end ? duration(end - startedAt) : "",
    String(usage.input + usage.output),
    usage.cost === undefined ? "" : `$${usage.cost.toFixed(usage.cost < 1 ? 4 : 2)}`,
  ];
}
