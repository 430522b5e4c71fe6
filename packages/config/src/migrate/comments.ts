import { visit } from "jsonc-parser";
import { blankBom } from "../jsonc.ts";
import type { Path } from "../records.ts";

export interface Comments {
  above: string[];
  beside: string[];
}

export type CommentsAt = (path: Path) => Comments | undefined;

/** Gives each comment to a key: the last one on its line, else the next one. */
export function findComments(text: string): CommentsAt {
  const byPath = new Map<string, Comments>();
  let waiting: string[] = [];
  let last: { line: number; comments: Comments } | undefined;
  visit(
    blankBom(text),
    {
      onObjectProperty(key, _offset, _length, line, _column, path): void {
        last = { line, comments: { above: waiting, beside: [] } };
        byPath.set(JSON.stringify([...path(), key]), last.comments);
        waiting = [];
      },
      onComment(offset, length, line): void {
        (last?.line === line ? last.comments.beside : waiting).push(text.slice(offset, offset + length).trimEnd());
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return (path) => byPath.get(JSON.stringify(path));
}
