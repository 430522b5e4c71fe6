import { readFileSync, statSync } from "node:fs";
import { errorMessage } from "@omo/core";
import { ASKS_FIRST, type Document } from "./problem.ts";

const MAX_MEGABYTES = 4;

/** Throws a message for the user. A BOM is kept. */
export function readText(file: string): string {
  const stats = statSync(file);
  if (!stats.isFile()) throw new Error("it is not a plain file");
  if (stats.size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than the limit of ${MAX_MEGABYTES} MB`);
  const text = readFileSync(file, "utf8");
  if (text.includes("\0")) throw new Error("it is not UTF-8 text; save it as UTF-8");
  return text;
}

/** Never throws: a file that cannot be read is an empty document with a problem. */
export function readDocument(file: string, parse: (text: string, file: string) => Document): Document {
  try {
    const text = readText(file);
    const document = parse(text, file);
    const damaged = text.indexOf("\uFFFD");
    if (damaged >= 0) {
      const line = text.slice(0, damaged).split("\n").length;
      const message = "Some characters are not UTF-8 and were replaced. Save the file as UTF-8.";
      document.problems.push({ kind: "file", file, line, key: "", message });
    }
    return document;
  } catch (error) {
    const message = `Not read: ${errorMessage(error)}. ${ASKS_FIRST}`;
    return {
      file,
      data: {},
      problems: [{ kind: "file", file, key: "", message }],
      lost: true,
      lineOf: () => undefined,
    };
  }
}
