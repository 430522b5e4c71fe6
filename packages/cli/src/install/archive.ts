import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import type { Edition } from "../command.ts";

/** Both plugins, as the build puts them in every edition. A null stands for a file that lies beside the archive. */
type Archive = Record<string, Record<string, string | null>>;
type File = { path: string; content: Buffer };

/** The files of a plugin that are missing from a folder, or differ there. */
export function outdatedFiles(id: string, { package: from }: Edition, folder: string): File[] {
  if (!from) throw new Error("This edition carries no plugins.");
  const beside = (name: string): Buffer => {
    const file = join(from.bundle, basename(name));
    if (existsSync(file)) return readFileSync(file);
    throw new Error(`${file} is missing. Install again from a checkout or a tarball.`);
  };
  const archive: Archive = JSON.parse(`${brotliDecompressSync(beside("plugins.br"))}`);
  return Object.entries(archive[id] ?? {})
    .map(([name, text]) => ({ path: join(folder, name), content: text === null ? beside(name) : Buffer.from(text) }))
    .filter(({ path, content }) => !existsSync(path) || !readFileSync(path).equals(content));
}

/** Files of an older version stay, since a host that is running may still load them. */
export function unpackPlugin(id: string, edition: Edition, folder: string): void {
  // The entries come last: they name the other files by hash, and a host may start at any moment.
  const isEntry = ({ path }: File): number => Number(!/-[A-Z\d]{8}\.\w+$/.test(path));
  for (const { path, content } of outdatedFiles(id, edition, folder).sort((a, b) => isEntry(a) - isEntry(b))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}
