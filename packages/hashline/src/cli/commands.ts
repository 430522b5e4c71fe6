import { resolve } from "node:path";
import { text as readAll } from "node:stream/consumers";
import type { Edit } from "../edit.ts";
import { unlessMissing } from "../error-code.ts";
import { localFiles } from "../files.ts";
import { realPath } from "../real-path.ts";
import { isFields } from "../repair.ts";
import { revOf } from "../rev.ts";
import { type AnnotateOptions, type ApplyOptions, annotate, applyEdits } from "../stateless.ts";
import { onDisk } from "../storage.ts";

const disk = onDisk(localFiles);

export interface Outcome {
  ok: boolean;
  text: string;
  rev: string;
}

async function load(name: string): Promise<Uint8Array> {
  const bytes = await disk.read(resolve(name)).catch(unlessMissing);
  if (!bytes) throw new Error(`${name} does not exist.`);
  return bytes;
}

export async function read(name: string, options: AnnotateOptions): Promise<Outcome> {
  return { ok: true, ...annotate(await load(name), { ...options, name }) };
}

async function readEdits(json: string | undefined): Promise<Edit[]> {
  if (json === undefined && process.stdin.isTTY) throw new Error("Give the edits as JSON, on standard input.");
  const source = json ?? (await readAll(process.stdin));
  try {
    const input = JSON.parse(source);
    return isFields(input) && "edits" in input ? (input.edits as Edit[]) : input;
  } catch (error) {
    throw new Error(`The edits are not JSON: ${(error as Error).message}`);
  }
}

export async function edit(
  name: string,
  json: string | undefined,
  { base: baseName, ...options }: Omit<ApplyOptions, "base"> & { base?: string },
): Promise<Outcome> {
  const edits = await readEdits(json);
  const base = baseName === undefined ? undefined : await load(baseName);
  const path = realPath(resolve(name));
  return disk.exclusively(path, async () => {
    const found = await disk.read(path).catch(unlessMissing);
    const source = found ?? new Uint8Array();
    const result = applyEdits(source, edits, { ...options, base, name });
    if (!result.ok && !found) throw new Error(`${name} does not exist. To create it, insert lines with no anchor.`);
    if (!result.ok) return { ...result, rev: revOf(source) };
    const { content, ...outcome } = result;
    if (result.diff || !found) await disk.write(path, content);
    return { ...outcome, rev: revOf(content) };
  });
}
