import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import type { Edition } from "../command.ts";

/** Both plugins, as the build puts them in every edition. A null stands for a file that lies beside the archive. */
type Archive = Record<string, Record<string, string | null>>;

/** Writes what is missing or differs. Files of an older version stay, since a running host may still load them. */
export function unpackPlugin(id: string, { package: from }: Edition, to: string): void {
  if (!from) throw new Error("This edition carries no plugins.");
  const archive: Archive = JSON.parse(`${brotliDecompressSync(readFileSync(join(from.bundle, "plugins.br")))}`);
  // The entries come last, since they name the other files, by hash.
  const isEntry = (name: string): number => Number(!/-[A-Z\d]{8}\./.test(name));
  for (const [name, text] of Object.entries(archive[id] ?? {}).sort(([a], [b]) => isEntry(a) - isEntry(b))) {
    const content = text === null ? readFileSync(join(from.bundle, basename(name))) : Buffer.from(text);
    const file = join(to, name);
    if (existsSync(file) && readFileSync(file).equals(content)) continue;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: text?.startsWith("#!") ? 0o755 : 0o644 });
  }
}
