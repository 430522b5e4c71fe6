import { closeSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";
import type { Services } from "./services.ts";

const BOM = Buffer.from("\uFEFF");

function hasBom(path: string): boolean {
  const start = Buffer.alloc(BOM.length);
  const file = openSync(path, "r");
  try {
    readSync(file, start);
  } finally {
    closeSync(file);
  }
  return start.equals(BOM);
}

/** Formats as the host's own edit does: an interrupt ends the formatter, and the file keeps its byte order mark. */
export async function format(services: Services, service: string, path: string, signal: AbortSignal): Promise<void> {
  const hadBom = hasBom(path);
  const formatted = await services<boolean>(service, "file", [path], { signal });
  if (formatted && hadBom && !hasBom(path)) writeFileSync(path, Buffer.concat([BOM, readFileSync(path)]));
}
