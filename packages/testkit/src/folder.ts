import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";

/** File contents by relative path. Objects are written as JSON. */
export type Tree = Readonly<Record<string, string | Uint8Array | object>>;

export interface Folder {
  root: string;
  path(name: string): string;
  read(name: string): string;
  write(files: Tree): void;
  /** Every file outside `.git`, by relative path with forward slashes. */
  snapshot(): Record<string, string>;
  remove(): void;
}

export function folderAt(root: string, files: Tree = {}): Folder {
  const path = (name: string): string => join(root, name);
  const read = (name: string): string => readFileSync(path(name), "utf8");

  function write(tree: Tree): void {
    for (const [name, content] of Object.entries(tree)) {
      const verbatim = typeof content === "string" || content instanceof Uint8Array;
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), verbatim ? content : JSON.stringify(content, null, 2));
    }
  }

  function snapshot(): Record<string, string> {
    const names = readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
      .filter((name) => !name.startsWith(".git/"));
    return Object.fromEntries(names.sort().map((name) => [name, read(name)]));
  }

  mkdirSync(root, { recursive: true });
  write(files);
  return {
    root,
    path,
    read,
    write,
    snapshot,
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}

/** The caller removes it. */
export function temporaryFolder(files: Tree = {}): Folder {
  return folderAt(realpathSync(mkdtempSync(join(tmpdir(), "omo-"))), files);
}
