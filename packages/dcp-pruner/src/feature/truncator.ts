import type { Feature, Host } from "@omo/core";
import { CHARS_PER_TOKEN } from "../measure.ts";
import { type Save, truncate } from "../truncate.ts";
import type { Gauge } from "./gauge.ts";

const SEARCHES = ["grep", "glob", "lsp_diagnostics", "ast_grep_search", "interactive_bash", "skill_mcp", "webfetch"];
const MOST_TOKENS = 50_000;
const MOST_FETCHED_TOKENS = 10_000;
/** However full the context, the model gets enough to go on with. */
const LEAST_TOKENS = 500;

export function truncatorFeature(
  which: "searches" | "all",
  { gauge, save, host }: { gauge: Gauge; save: Save; host: Pick<Host, "tools" | "maxMessageBytes"> },
): Feature {
  return {
    name: "tool-output-truncator",
    async afterTool({ tool, result: { text } }, session): Promise<{ text?: string }> {
      let cut: string | undefined;
      if (text.length > LEAST_TOKENS * CHARS_PER_TOKEN && (which === "all" || SEARCHES.includes(tool))) {
        const free = ((await gauge.window(session)) ?? Number.POSITIVE_INFINITY) - gauge.used(session);
        const most = Math.min(tool === "webfetch" ? MOST_FETCHED_TOKENS : MOST_TOKENS, free / 2);
        const maxChars = Math.floor(Math.max(most, LEAST_TOKENS)) * CHARS_PER_TOKEN;
        // Such a host also limits what stands in for a result of its own, and would take out the middle.
        const room = (host.tools.includes(tool) && host.maxMessageBytes) || maxChars;
        cut = text.length > maxChars ? truncate(text, Math.min(maxChars, room), save) : undefined;
      }
      // Calls of one step share the room.
      gauge.add(session, (cut ?? text).length / CHARS_PER_TOKEN);
      return { text: cut };
    },
  };
}
