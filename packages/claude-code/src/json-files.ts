import { existsSync } from "node:fs";
import { type Problem, readJsonFile } from "@omo/config";

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Anything but an object has no fields. */
export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

/** A file that does not exist has no fields, and a broken one those before the break. */
export function readFields(file: string, problems: Problem[]): Fields {
  if (!existsSync(file)) return {};
  const read = readJsonFile(file);
  problems.push(...read.problems);
  if (!isFields(read.data)) problems.push({ kind: "invalid", file, key: "", message: "Expected an object." });
  return fieldsOf(read.data);
}
