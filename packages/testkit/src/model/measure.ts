import type { Json, ModelRequest } from "./request.ts";

export interface TokenCount {
  total: number;
  system: number;
  tools: number;
  /** Everything else: the prompt, and what was sent along with it. */
  messages: number;
}

/** Counts o200k tokens. */
export async function tokenCounter(): Promise<(text: string) => number> {
  const { encode } = await import("gpt-tokenizer/encoding/o200k_base");
  return (text) => encode(text, { disallowedSpecial: new Set() }).length;
}

/** In o200k tokens, over the text of the messages and the JSON of the tools. */
export async function countTokens(request: ModelRequest): Promise<TokenCount> {
  const tokensOf = await tokenCounter();
  // A scratch folder's random name would move the count by a token or two wherever it appears.
  const count = (text: string): number => tokensOf(text.replace(/\bomo-\w{6}(?=[\\/])/g, "omo-scratch"));
  const rest = request.messages.filter(({ role }) => role !== "system").map(({ text }) => text);
  const system = count(request.system);
  const tools = count(JSON.stringify(request.rawTools));
  const messages = count(rest.join("\n"));
  return { total: system + tools + messages, system, tools, messages };
}

/**
 * The parts of a request that a provider caches, in order. Hosts move their cache markers on every step, and wrap a
 * plain string in a text part to carry one; neither changes the cached text.
 */
export function cachedParts({ rawTools, rawHistory }: ModelRequest): string[] {
  const unmarked = (key: string, value: Json): Json => {
    if (key === "content" && typeof value === "string") return [{ type: "text", text: value }];
    return key === "cache_control" ? undefined : value;
  };
  return [rawTools, ...rawHistory].map((part) => JSON.stringify(part, unmarked));
}

/** Whether `next` begins with all of `previous`, so that a provider's prompt cache holds. */
export function extendsUnchanged(previous: ModelRequest, next: ModelRequest): boolean {
  const parts = cachedParts(next);
  return cachedParts(previous).every((part, index) => part === parts[index]);
}
