import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "./random.ts";

export type Corpus = readonly (readonly string[])[];

const SOURCE_FILE = /(?<!\.d)\.(ts|js|py|h|md|json|ya?ml)$/;
const MAX_BYTES = 60_000;

function sourceFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return ["dist", "node_modules"].includes(entry.name) ? [] : sourceFiles(path);
    return entry.isFile() && SOURCE_FILE.test(entry.name) ? [path] : [];
  });
}

/** The lines of a seeded sample of the source files in some packages. */
export function loadCorpus(packages: readonly string[], count: number): Corpus {
  const paths = packages.flatMap((folder) => sourceFiles(folder).sort());
  const random = seeded(2027);
  const files: string[][] = [];
  while (files.length < count && paths.length > 0) {
    const path = paths.splice(random.int(0, paths.length - 1), 1)[0] as string;
    const lines = statSync(path).size > MAX_BYTES ? [] : readFileSync(path, "utf8").trim().split(/\r?\n/);
    if (lines.length >= 30 && lines.every((line) => line.length < 500)) files.push(lines);
  }
  return files;
}

export const joinLines = (lines: readonly string[]): string => `${lines.join("\n")}\n`;

/** The corpus end to end, repeated as needed. */
export function linesOf(corpus: Corpus, count: number): string[] {
  const all = corpus.flat();
  return Array.from({ length: count }, (_, index) => all[index % all.length] as string);
}
