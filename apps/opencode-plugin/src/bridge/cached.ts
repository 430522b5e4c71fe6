export interface Cached<Value> {
  (): Promise<Value>;
  drop(): void;
}

/** Asks the host once. A failure is not kept, or it would last as long as the server. */
export function cached<Value>(load: () => Promise<Value>): Cached<Value> {
  let answer: Promise<Value> | undefined;
  function drop(): void {
    answer = undefined;
  }
  function get(): Promise<Value> {
    answer ??= load().catch((error) => {
      drop();
      throw error;
    });
    return answer;
  }
  return Object.assign(get, { drop });
}
