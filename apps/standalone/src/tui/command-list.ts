import { type AutocompleteItem, type AutocompleteProvider, fuzzyFilter } from "@earendil-works/pi-tui";
import type { Harness } from "@omo/core";
import { oneLine } from "../printable.ts";
import { primaryAgents } from "./agent-switch.ts";

/** Completes omo's commands beside pi's. They are looked for at the first `/`, not at start-up. */
export function withCommands(base: AutocompleteProvider, harness: Harness): AutocompleteProvider["getSuggestions"] {
  async function commands(taken: readonly AutocompleteItem[]): Promise<AutocompleteItem[]> {
    return (await harness.commands())
      .filter(({ name }) => !taken.some(({ value }) => value === name))
      .map(({ name, argumentHint, description }) => ({
        value: name,
        label: oneLine(name),
        description: oneLine([description, argumentHint].filter(Boolean).join(" · ")),
      }));
  }

  return async (lines, line, column, options) => {
    const typed = line === 0 ? (lines[0]?.slice(0, column) ?? "") : "";
    const [, agent] = /^\/agent (\S*)$/.exec(typed) ?? [];
    if (agent !== undefined) {
      const items = fuzzyFilter(primaryAgents(harness.team), agent, ({ name }) => name).map(
        ({ name, description }) => ({ value: name, label: name, description: oneLine(description) }),
      );
      // A name that is complete needs no second Enter.
      return items.length > 0 && !harness.team.find(agent) ? { items, prefix: agent } : null;
    }
    const theirs = await base.getSuggestions(lines, line, column, options);
    if (options.force || !/^\/[^\s/]*$/.test(typed)) return theirs;
    const taken = theirs?.items ?? [];
    const items = fuzzyFilter([...(await commands(taken)), ...taken], typed.slice(1), ({ value }) => value);
    return items.length > 0 ? { items, prefix: typed } : null;
  };
}
