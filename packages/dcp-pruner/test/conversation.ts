import { createPruner } from "../src/index.ts";

export const long = (word, chars = 2000) => `${word}\n`.repeat(Math.ceil(chars / (word.length + 1)));

export const read = (path, text = long(path), more = {}) => ({
  tool: "read",
  input: { path },
  actions: [{ kind: "read", path }],
  result: { text },
  whole: true,
  ...more,
});
export const change = (kind, path, content = long("content"), more = {}) => ({
  tool: kind,
  input: { path, content },
  actions: [{ kind, path }],
  result: { text: "Done." },
  ...more,
});
export const other = (tool, input, text = long(tool), failed = false) => ({
  tool,
  input,
  actions: [],
  result: { text, failed },
});
export const idle = (count) => Array.from({ length: count }, () => other("bash", { command: "true" }, ""));

/** One call a step, with ids that are their positions. */
export const outgoing = (calls) => ({
  exchanges: calls.map((call, step) => ({ id: `${step}`, step, textBefore: 50, ...call })),
  steps: calls.length,
  textAfter: 0,
});

export function shelved(options = {}) {
  const texts = [];
  const save = (text) => `/saved/${texts.includes(text) ? texts.indexOf(text) : texts.push(text) - 1}`;
  const fetch = (placeholder) => texts[/(?:Full text:|Pruned to) \/saved\/(\d+)/.exec(placeholder)[1]];
  return { pruner: createPruner({ save, ...options }), save, fetch };
}

/** What the strategies prune when it costs nothing, as `id reason`. */
export const prunedOf = (calls, options) =>
  shelved(options)
    .pruner.pass(outgoing(calls), { cold: true })
    .batch.map(({ exchange, reason }) => `${exchange.id} ${reason}`);
