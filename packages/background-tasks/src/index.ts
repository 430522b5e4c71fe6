export { duration } from "./duration.ts";
export type { RunChild, TaskRun } from "./execution.ts";
export type { Concurrency } from "./pools.ts";
export { printable } from "./printable.ts";
export { hasEnded, type TaskRecord, type TaskStatus } from "./record.ts";
export { describeTask } from "./report.ts";
export { type FileTaskStore, fileTaskStore, KEEP_DAYS, type TaskStore, tasksFolder } from "./store.ts";
export * from "./tasks.ts";
