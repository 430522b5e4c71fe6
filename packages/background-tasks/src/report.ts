import { duration } from "./duration.ts";
import { hasEnded, type TaskRecord } from "./record.ts";

const MAX_LISTED_FILES = 30;
const MIN_ERROR_BYTES = 500;
const STATES: Record<TaskRecord["status"], string> = {
  queued: "is queued",
  running: "is running",
  completed: "completed",
  error: "ended with an error",
  cancelled: "was cancelled",
  interrupted: "was interrupted",
};

export function headline(task: TaskRecord): string {
  const who = [task.category ?? task.agent, task.model].filter(Boolean).join(" on ");
  const since = task.status === "running" && task.startedAt ? ` for ${duration(Date.now() - task.startedAt)}` : "";
  const doing = task.tool && !hasEnded(task) ? `, now in ${task.tool}` : "";
  return `Task ${task.id} (${task.description}; ${who}) ${STATES[task.status]}${since}${doing}.`;
}

function changes({ isolation, status }: TaskRecord): string | undefined {
  if (isolation?.applied?.length === 0) return "It changed no files.";
  if (isolation?.applied) {
    const more = isolation.applied.length - MAX_LISTED_FILES;
    const files = isolation.applied.slice(0, MAX_LISTED_FILES).join(", ");
    return `Its changes were applied: ${files}${more > 0 ? ` and ${more} more` : ""}.`;
  }
  if (!isolation || !hasEnded({ status })) return undefined;
  const reason = isolation.reason ? ` ${isolation.reason}` : "";
  if (isolation.patch) return `Its changes were not applied.${reason} They are kept in the patch ${isolation.patch}`;
  return reason ? `Its changes were not applied.${reason}` : undefined;
}

export interface Excerpt {
  /** Hosts set their limits in UTF-8. */
  maxBytes: number;
  /** Where in the result to begin. By default an answer is shown from its start, and partial output up to its end. */
  offset?: number;
}

/** How many of the text's code units fit. It never parts a surrogate pair. */
function fitting(text: string, maxBytes: number): number {
  if (Buffer.byteLength(text) <= maxBytes) return text.length;
  return new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read;
}

function clipped(text: string, maxBytes: number): string {
  const end = fitting(text, maxBytes);
  return end < text.length ? `${text.slice(0, end)}…` : text;
}

function excerpt({ id, result, status }: TaskRecord, { maxBytes, offset }: Excerpt): string {
  const tail = (): number => result.length - fitting([...result.slice(-maxBytes)].reverse().join(""), maxBytes);
  const from = offset ?? (status === "completed" ? 0 : tail());
  // Half of a surrogate pair is invalid JSON to some providers.
  const start = /[\udc00-\udfff]/.test(result[from] ?? "") ? from + 1 : from;
  const end = start + fitting(result.slice(start), maxBytes);
  const pointer = (count: number, what: string, from: number): string =>
    `[${count} ${what} characters: background_output task_id=${id} offset=${from}]`;
  const before = start > 0 && offset === undefined ? `${pointer(start, "earlier", 0)}\n` : "";
  const after = end < result.length ? `\n${pointer(result.length - end, "more", end)}` : "";
  return before + result.slice(start, end) + after;
}

/** A task's state and result, as a model or a user reads it. */
export function describeTask(task: TaskRecord, part: Excerpt = { maxBytes: Number.POSITIVE_INFINITY }): string {
  const text = excerpt(task, part).trim();
  const todos = task.openTodos?.map((todo) => `- ${todo}`).join("\n");
  return [
    // A proxy's error may be a whole page.
    [headline(task), clipped(task.error ?? "", Math.max(part.maxBytes / 16, MIN_ERROR_BYTES))]
      .filter(Boolean)
      .join(" "),
    text && (task.status === "completed" ? text : `Partial output:\n${text}`),
    todos && `Open todos:\n${todos}`,
    changes(task),
    // A task that never began is continued by its own id.
    hasEnded(task) && (task.session || task.status === "interrupted") && `session_id: ${task.session ?? task.id}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
