import { type Action, defineTool, type Tool, type ToolResult } from "@omo/core";
import * as z from "zod";
import { fetchPage, type Page, webUrl } from "./fetch-page.ts";

const PAGE_LENGTH = 36_000;
const ERROR_LENGTH = 2000;

const fetching = (url: string): Action[] => [{ kind: "fetch", url: webUrl(url).href }];

export function webfetchTool(): Tool {
  // Reading on would otherwise fetch and convert the whole page for each part, and it might have changed meanwhile.
  let unfinished: { key: string; page: Page } | undefined;
  return defineTool({
    name: "webfetch",
    description: "Get a web page as Markdown.",
    readOnly: true,
    input: z.object({ url: z.string(), offset: z.int().optional() }),
    actions: ({ url }) => fetching(url),
    async run({ url, offset = 0 }, { session, signal, permit }): Promise<ToolResult> {
      const key = `${session.id} ${url}`;
      const kept = offset > 0 && unfinished?.key === key ? unfinished.page : undefined;
      const page = kept ?? (await fetchPage(url, { signal, approve: (next) => permit(fetching(next)) }));
      if (page.status >= 400)
        return { text: `HTTP ${page.status} from ${page.url}\n${page.text.slice(0, ERROR_LENGTH)}`, failed: true };
      const [start, { length }] = [Math.max(offset, 0), page.text];
      const end = start + PAGE_LENGTH;
      if (end < length) unfinished = { key, page };
      else if (unfinished?.key === key) unfinished = undefined;
      const parts = [
        page.url !== webUrl(url).href && `Redirected to ${page.url}`,
        // A cut can split a character, and providers reject half of one.
        Buffer.from(page.text.slice(start, end)).toString() || `The page has ${length} characters.`,
        end < length && `Cut at ${end} of ${length} characters. Go on with offset ${end}.`,
      ];
      return { text: parts.filter(Boolean).join("\n\n") };
    },
  });
}
