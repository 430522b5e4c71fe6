import { existsSync } from "node:fs";
import { isRecord, type Problem, readJsonFile } from "@omo/config";

export type Fields = Record<string, unknown>;

/** Anything but an object has no fields. */
export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});

/** A file that does not exist has no fields, and a broken one those before the break. */
export function readFields(file: string, problems: Problem[]): Fields {
  if (!existsSync(file)) return {};
  const read = readJsonFile(file);
  problems.push(...read.problems);
  if (!isRecord(read.data)) problems.push({ kind: "invalid", file, key: "", message: "Expected an object." });
  return fieldsOf(read.data);
}
