import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { writeAtomically } from "@omo/core";
import * as z from "zod";

// Codex keeps the comments of a config that it edits, but not its line ends, BOM, inline tables or dotted keys.

/** The config before the first install, and a digest of it after the last. */
export const originalSchema = z.object({ text: z.string(), became: z.string() });
export type Original = z.infer<typeof originalSchema>;

export const textOf = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8") : "");
export const digestOf = (file: string): string => createHash("sha256").update(textOf(file)).digest("hex");

/** What the config would be without omo, as long as nobody else has changed it. */
export const withoutOmo = (file: string, original?: Original): string | undefined =>
  original?.became === digestOf(file) ? original.text : undefined;

export function rewrite(file: string, text: string): void {
  if (existsSync(file) && textOf(file) !== text) writeAtomically(file, text);
}

export async function keepingLineEnds(file: string, edit: () => Promise<void>): Promise<void> {
  const before = textOf(file);
  await edit().finally(() => {
    const text = before.includes("\r\n") ? textOf(file).replace(/\r?\n/g, "\r\n") : textOf(file);
    rewrite(file, before.startsWith("\uFEFF") ? text.replace(/^\uFEFF?/, "\uFEFF") : text);
  });
}
