import { countTokens, hosts, TOKEN_BUDGETS, type TokenCount } from "@omo/testkit";
import { isPeer } from "../contenders.ts";
import type { Budget, Topic } from "../frame/index.ts";
import { type Entry, fieldTopic, label, requireLoaded } from "./field.ts";

export const topic: Topic = fieldTopic({}, async ({ entries, find, overBare }) => {
  const counts = new Map<Entry | undefined, TokenCount & { offered: number }>();
  for (const entry of entries) {
    // A peer's first run fills caches that change what it sends from then on.
    const request = isPeer(entry.contender) ? (await entry.host.run({})).sent("main", 0) : entry.request;
    requireLoaded(entry, request, find(entry.host.name, "bare")?.request);
    counts.set(entry, { ...(await countTokens(request)), offered: request.tools.length });
  }
  const addedBy = (entry: Entry | undefined): number | undefined =>
    overBare(entry, (each) => [counts.get(each)?.total ?? Number.NaN])?.median;
  return {
    title: "First request",
    note: "o200k tokens of the messages' text and the tools' JSON.",
    rows: entries.map((entry) => {
      const { total, system, tools, offered } = counts.get(entry) ?? {};
      return {
        ...label(entry),
        Tokens: total,
        Added: addedBy(entry),
        System: system,
        "Tool schemas": tools,
        Tools: offered,
      };
    }),
    budgets: hosts().map((name): Budget => {
      const omo = find(name, "omo");
      return name === "standalone"
        ? { name: "The standalone's whole first request", value: counts.get(omo)?.total, atMost: TOKEN_BUDGETS[name] }
        : { name: `Tokens added to ${name}`, value: addedBy(omo), atMost: TOKEN_BUDGETS[name] };
    }),
  };
});
