import { LINE_BREAK, withoutBom } from "../source-text.ts";
import { type Fault, faultOf } from "./judge.ts";
import { type Language, languageOf } from "./languages.ts";

export interface NeedlessComment {
  /** Counted from 1. */
  line: number;
  text: string;
  fault: Fault;
}

/** Longer lines are generated or minified. */
const MAX_LINE_LENGTH = 500;
const DOCUMENTATION = /^(?:\/\*[*!]|\/\/[/!]|#['!:#]|---)/;
const COMMENT_LINE = /^\s*(?:\/[/*]|#(?:\s|$)|--\s)/;
const DECLARATION =
  /^(?:\S|\s*(?:def|class|module|attr_\w+|func|type|virtual|static|explicit|template)\b)|^\s*[A-Z]\w*(?:\(|\s+[\w*[=])/;

const bodyOf = (comment: string): string => comment.replace(/^(?:\/[/*]|#|--)|\*\/\s*\}?\s*$/g, "").trim();

/** Judges the text from `column` on as a comment. One of several lines is an explanation, and is left alone. */
function judgeAt(lines: readonly string[], index: number, column: number, language: Language): Fault | undefined {
  const line = lines[index] as string;
  const [ahead, comment] = [line.slice(0, column).replace(/^\s*\{?$/, ""), line.slice(column)];
  if (DOCUMENTATION.test(comment) || (comment.startsWith("/*") && !/\*\/\s*\}?\s*$/.test(comment))) return undefined;
  if (ahead) return faultOf(bodyOf(comment), ahead);
  const next = lines[index + 1] ?? "";
  if (COMMENT_LINE.test(next) || COMMENT_LINE.test(lines[index - 1] ?? "")) return undefined;
  const isDocumentation = language.plainDocs && DECLARATION.test(next);
  return faultOf(bodyOf(comment), isDocumentation ? "" : next.slice(0, MAX_LINE_LENGTH));
}

/** The comments in `after` that were not in `before`, and only restate the code or narrate the change. */
export async function needlessComments(path: string, after: string, before = ""): Promise<NeedlessComment[]> {
  const language = languageOf(path);
  if (!language) return [];
  const lines = withoutBom(after).split(LINE_BREAK);
  const marksOf = (line: string): number[] =>
    line.length > MAX_LINE_LENGTH ? [] : Array.from(line.matchAll(language.marks), ({ index }) => index);

  // A comment is known by its text, so that one that was moved, or whose code was edited, is not new.
  const old = new Map<string, number>();
  for (const line of withoutBom(before).split(LINE_BREAK)) {
    for (const column of marksOf(line)) {
      const text = line.slice(column).trim();
      old.set(text, (old.get(text) ?? 0) + 1);
    }
  }

  const suspects = new Map<number, NeedlessComment>();
  let offset = 0;
  for (const [index, line] of lines.entries()) {
    for (const column of marksOf(line)) {
      const text = line.slice(column).trim();
      const left = old.get(text) ?? 0;
      old.set(text, left - 1);
      const fault = left > 0 ? undefined : judgeAt(lines, index, column, language);
      if (fault) suspects.set(offset + column, { line: index + 1, text, fault });
    }
    offset += line.length + 1;
  }
  // Most edits end here, and never load a tokenizer.
  if (suspects.size === 0) return [];
  const { commentSpans } = await import("./tokenize.ts");
  return (await commentSpans(lines.join("\n"), language)).flatMap(({ start }) => suspects.get(start) ?? []);
}
