import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ContentBlock } from "@modelcontextprotocol/client";

const MAX_CHARACTERS = 80_000;

/** Where results go that a model cannot take as text. */
export interface Attachments {
  save(data: string | Uint8Array, extension: string): string;
  clear(): void;
}

export function attachmentsIn(parent: string): Attachments {
  const folder = join(parent, randomUUID().slice(0, 8));
  let count = 0;
  return {
    save(data, extension): string {
      const file = join(folder, `${++count}.${extension}`);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(file, data);
      return file;
    },
    clear(): void {
      if (count > 0) rmSync(folder, { recursive: true, force: true });
    },
  };
}

export function textOf(block: ContentBlock, attachments: Attachments): string {
  const saved = (base64: string, type = "application/octet-stream"): string =>
    `[${type} saved as ${attachments.save(Buffer.from(base64, "base64"), /\/(\w{2,4})\b/.exec(type)?.[1] ?? "bin")}]`;
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return `[Resource ${block.uri}: ${block.description ?? block.name}]`;
  if (block.type !== "resource") return saved(block.data, block.mimeType);
  return "text" in block.resource ? block.resource.text : saved(block.resource.blob, block.resource.mimeType);
}

export function withinLimit(text: string, attachments: Attachments): string {
  if (text.length <= MAX_CHARACTERS) return text;
  return `${text.slice(0, MAX_CHARACTERS)}\n[Cut short. All ${text.length} characters are in ${attachments.save(text, "txt")}]`;
}
