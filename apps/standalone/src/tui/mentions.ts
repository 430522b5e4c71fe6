import { execFile } from "node:child_process";
import { type AutocompleteItem, type AutocompleteProvider, fuzzyFilter } from "@earendil-works/pi-tui";
import type { Target } from "@omo/core";
import { rgPath } from "@vscode/ripgrep";
import { oneLine } from "../printable.ts";

const MAX_SUGGESTIONS = 20;
const MAX_LISTING_BYTES = 8 * 1024 * 1024;
const LISTING_TIMEOUT_MS = 2000;
const LISTING_LIFE_MS = 10_000;

/** As many of the files that git does not ignore as can be listed quickly. */
function listFiles(cwd: string): Promise<string[]> {
  const args = ["--no-config", "--files", "--hidden", "--glob=!.git", "--path-separator=/"];
  return new Promise((resolve) => {
    const options = { cwd, maxBuffer: MAX_LISTING_BYTES, timeout: LISTING_TIMEOUT_MS };
    execFile(rgPath, args, options, (_, listing) => resolve(listing.split("\n").slice(0, -1)));
  });
}

/** Completes `@` with subagents and files. pi's own completion needs `fd`, which it would download. */
export function withMentions(
  base: AutocompleteProvider,
  cwd: string,
  agents: () => readonly Target[],
): AutocompleteProvider {
  let listing: { files: Promise<string[]>; expires: number } | undefined;
  return {
    triggerCharacters: base.triggerCharacters,
    applyCompletion: (...args) => base.applyCompletion(...args),
    shouldTriggerFileCompletion: (...args) => base.shouldTriggerFileCompletion?.(...args) ?? true,
    async getSuggestions(lines, line, column, options): ReturnType<AutocompleteProvider["getSuggestions"]> {
      const prefix = /(?<!\S)@\S*$/.exec(lines[line]?.slice(0, column) ?? "")?.[0];
      if (!prefix) return base.getSuggestions(lines, line, column, options);
      if (!listing || listing.expires < Date.now())
        listing = { files: listFiles(cwd), expires: Date.now() + LISTING_LIFE_MS };
      const query = prefix.slice(1);
      const items: AutocompleteItem[] = [
        ...agents()
          .filter(({ name }) => name.startsWith(query.toLowerCase()))
          .map(({ name, description }) => ({ value: `@${name}`, label: name, description: oneLine(description) })),
        ...fuzzyFilter(await listing.files, query, (file) => file)
          .slice(0, MAX_SUGGESTIONS)
          .map((file) => ({ value: /\s/.test(file) ? `@"${file}"` : `@${file}`, label: oneLine(file) })),
      ];
      return items.length > 0 ? { items, prefix } : null;
    },
  };
}
