export type Queue = <Result>(key: string, job: () => Promise<Result>, signal?: AbortSignal) => Promise<Result>;

function turnOrAbort(turn: Promise<unknown>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    turn.then(() => resolve(signal.removeEventListener("abort", abort)));
  });
}

/** Runs jobs with the same key one at a time. A job that is still waiting leaves when its signal fires. */
export function createQueue(): Queue {
  const tails = new Map<string, Promise<unknown>>();
  return (key, job, signal) => {
    const turn = tails.get(key);
    const result = turn ? (signal ? turnOrAbort(turn, signal) : turn).then(job) : job();
    const release = (): unknown => (turn ? turn.then(forget) : forget());
    const forget = (): unknown => tails.get(key) === tail && tails.delete(key);
    const tail: Promise<unknown> = result.then(release, release);
    tails.set(key, tail);
    return result;
  };
}
