import { printParseErrorCode, visit } from "jsonc-parser";
import { ASKS_FIRST, type Document, mayRestrict, type Problem } from "./problem.ts";
import { type Data, isUnsafeKey, type Path, valueAt } from "./records.ts";

export const MAX_DEPTH = 64;

interface Frame {
  container: Data | unknown[];
  lines: Map<string, number>;
  key: string;
  /** Its key is one that is dropped. */
  skip?: boolean;
}

/** The BOM becomes a space, so that offsets still fit the file. */
export const blankBom = (text: string): string => text.replace(/^\uFEFF/, " ");

function syntaxProblem(file: string, text: string, error: { code: number; line: number; column: number }): Problem {
  const cause = printParseErrorCode(error.code)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  const message = `Syntax error at column ${error.column}: ${cause}. The file was read as far as it parses.`;
  return {
    kind: "file",
    file,
    line: error.line,
    key: "",
    message: mayRestrict(text) ? `${message} ${ASKS_FIRST}` : message,
  };
}

/** Reads JSON with comments as far as it parses, remembering each key's line. Throws when it is nested too deep. */
export function parseJsonc(text: string, file: string): Document {
  const top: Frame = { container: [], lines: new Map(), key: "" };
  const stack = [top];
  const linesOf = new Map<unknown, Frame["lines"]>();
  const problems: Problem[] = [];
  let broken = false;
  let lost = false;

  function add(value: unknown, line: number): void {
    const { container, lines, key, skip } = stack.at(-1) ?? top;
    if (Array.isArray(container)) lines.set(`${container.push(value) - 1}`, line + 1);
    else if (!skip) container[key] = value;
  }

  function open(container: Frame["container"], line: number): void {
    if (stack.length > MAX_DEPTH) throw new Error(`line ${line + 1} is nested deeper than the limit of ${MAX_DEPTH}`);
    add(container, line);
    const lines = new Map<string, number>();
    linesOf.set(container, lines);
    stack.push({ container, lines, key: "" });
  }

  function name(key: string, line: number, path: () => Path): void {
    const frame = stack.at(-1) ?? top;
    const report = (kind: Problem["kind"], message: string): void =>
      void problems.push({ kind, file, line, key: [...path(), key].join("."), message });
    frame.key = key;
    frame.skip = isUnsafeKey(key);
    if (frame.skip) report("invalid", "This name is reserved, so it was ignored.");
    else if (Object.hasOwn(frame.container, key)) {
      const earlier = JSON.stringify({ [key]: (frame.container as Data)[key] });
      const restricts = mayRestrict(earlier);
      lost ||= restricts;
      report(
        "notice",
        `Also set on line ${frame.lines.get(key)}, which was ignored.${restricts ? ` ${ASKS_FIRST}` : ""}`,
      );
    }
    frame.lines.set(key, line);
  }

  visit(
    blankBom(text),
    {
      onObjectBegin: (_offset, _length, line) => open({}, line),
      onArrayBegin: (_offset, _length, line) => open([], line),
      onObjectEnd: () => void stack.pop(),
      onArrayEnd: () => void stack.pop(),
      onObjectProperty: (key, _offset, _length, line, _column, path) => name(key, line + 1, path),
      onLiteralValue: (value, _offset, _length, line) => add(value, line),
      onError(code, _offset, _length, line, column): void {
        // Later errors mostly follow from the first.
        if (!broken) problems.push(syntaxProblem(file, text, { code, line: line + 1, column: column + 1 }));
        broken = true;
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );

  const [data = {}] = top.container as unknown[];
  function lineOf(path: Path): number | undefined {
    if (path.length === 0) return top.lines.get("0");
    const parent = path.slice(0, -1);
    return linesOf.get(valueAt(data, parent))?.get(`${path.at(-1)}`) ?? lineOf(parent);
  }
  return { file, data, problems, lost: lost || (broken && mayRestrict(text)), lineOf };
}
