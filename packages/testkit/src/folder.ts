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

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return entry.isFile() ? [path] : [];
    try {
      return filesIn(path);
    } catch (error) {
      // Codex's sandbox mounts over empty folders, which it removes when its command ends.
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
      throw error;
    }
  });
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
    const names = filesIn(root).map((file) => relative(root, file).replaceAll(sep, "/"));
    return Object.fromEntries(
      names
        .filter((name) => !name.startsWith(".git/"))
        .sort()
        .map((name) => [name, read(name)]),
    );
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
