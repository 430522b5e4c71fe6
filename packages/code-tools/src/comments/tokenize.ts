import { runInNewContext } from "node:vm";
import { refractor } from "refractor/core";
import type { Language } from "./languages.ts";

type Stream = string | { type: string; content: Stream } | readonly Stream[];

export interface Span {
  start: number;
  end: number;
}

/** refractor is Prism without its global variable, and inherits this method from it. */
const prism = refractor as unknown as { tokenize(text: string, grammar: unknown): Stream };

/** Some grammars take quadratic time on odd input, and the host waits meanwhile. */
const TIMEOUT_MS = 2000;

function tokenizeInTime(source: string, grammar: object): Stream {
  try {
    return runInNewContext("work()", { work: () => prism.tokenize(source, grammar) }, { timeout: TIMEOUT_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return [];
    throw error;
  }
}

/** None when the file takes too long. */
export async function commentSpans(source: string, language: Language): Promise<Span[]> {
  const { default: syntax } = await language.load();
  refractor.register(syntax);
  const spans: Span[] = [];
  let offset = 0;

  function walk(stream: Stream, inString: boolean): void {
    if (typeof stream === "string") offset += stream.length;
    else if (!("type" in stream)) for (const token of stream) walk(token, inString);
    else {
      const start = offset;
      walk(stream.content, inString || /string|regex/.test(stream.type));
      if (stream.type === "comment" && !inString) spans.push({ start, end: offset });
    }
  }

  const first = language.rawString && { "raw-string": { pattern: language.rawString, greedy: true } };
  walk(tokenizeInTime(source, { ...first, ...refractor.languages[syntax.displayName] }), false);
  return spans;
}
