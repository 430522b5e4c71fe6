import { closeSync, openSync, readSync } from "node:fs";
import { type Problem, readFrontMatter, readText } from "@omo/config";
import { errorMessage } from "@omo/core";
import { fieldsOf, idOf, type Skill } from "./skill.ts";

const HEAD_BYTES = 4096;
const WHOLE_FRONT_MATTER = /^\uFEFF?---[ \t]*\r?\n.*?\n---[ \t]*\r?\n/s;

/** Bodies are most of a collection's bytes, and a listing needs none of them. */
function readHead(file: string): string {
  const buffer = Buffer.allocUnsafe(HEAD_BYTES);
  const descriptor = openSync(file, "r");
  try {
    const head = buffer.toString("utf8", 0, readSync(descriptor, buffer));
    return WHOLE_FRONT_MATTER.exec(head)?.[0] ?? readText(file);
  } finally {
    closeSync(descriptor);
  }
}

/** Reads the front matter of a plain file. Undefined, with a problem, when the file cannot be read. */
export function readSkill(file: string, problems: Problem[]): Skill | undefined {
  try {
    const { data, problem } = readFrontMatter(readHead(file));
    if (problem) problems.push({ kind: "file", file, key: "", message: problem });
    return { id: idOf(file), source: file, content: { file }, ...fieldsOf(data) };
  } catch (error) {
    problems.push({ kind: "file", file, key: "", message: `This skill was left out: ${errorMessage(error)}.` });
    return undefined;
  }
}
