const AT_ONCE = 16;

/** Every job of a batch has ended before a failure is thrown. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  job: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += AT_ONCE) {
    for (const outcome of await Promise.allSettled(items.slice(start, start + AT_ONCE).map(job))) {
      if (outcome.status === "rejected") throw outcome.reason;
      results.push(outcome.value);
    }
  }
  return results;
}
