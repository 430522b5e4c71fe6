export interface Random {
  /** Both ends included. */
  int(low: number, high: number): number;
  coin(): boolean;
  pick<Item>(items: readonly Item[]): Item;
}

/** SplitMix32. */
export function seeded(seed: number): Random {
  let state = seed >>> 0;
  function next(): number {
    state = (state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  }
  const int = (low: number, high: number): number => low + Math.floor(next() * (high - low + 1));
  return { int, coin: () => next() < 0.5, pick: (items) => items[int(0, items.length - 1)] as (typeof items)[number] };
}
