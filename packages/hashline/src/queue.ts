export type Queue = <Result>(key: string, job: () => Promise<Result>, signal?: AbortSignal) => Promise<Result>;

function turn(line: Set<() => void>, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    function start(): void {
      line.delete(start);
      signal?.removeEventListener("abort", abort);
      resolve();
    }
    function abort(): void {
      line.delete(start);
      reject(signal?.reason);
    }
    line.add(start);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** Runs jobs with the same key one at a time. A job that is still waiting leaves when its signal fires. */
export function createQueue(): Queue {
  /** For each key whose job is running, what starts those that wait. */
  const lines = new Map<string, Set<() => void>>();
  return async (key, job, signal) => {
    const busy = lines.get(key);
    const line = busy ?? new Set();
    if (busy) await turn(line, signal);
    else lines.set(key, line);
    try {
      return await job();
    } finally {
      if (line.size === 0) lines.delete(key);
      else line.values().next().value?.();
    }
  };
}
