import { isAbsolute, relative, resolve, sep } from "node:path";
import { createDesk, type Target } from "./desk.ts";
import type { Edit, EditResult } from "./edit.ts";
import { localFiles } from "./files.ts";
import type { EditHooks, ReadOptions, SnapshotOptions } from "./options.ts";
import { page } from "./page.ts";
import { onDisk, type Storage } from "./storage.ts";

export interface EditorOptions extends SnapshotOptions {
  /** Paths are taken from here, and nothing outside it is read or written, through links or otherwise. */
  root: string;
  /** The local disk by default. */
  storage?: Storage;
}

/** Remembers what it showed, so use one for each agent. */
export interface Editor {
  /** Rejects for a file that is missing, too large, not text or outside the root. */
  read(path: string, options?: ReadOptions): Promise<{ text: string }>;
  /** Never rejects: the file has all the edits, or it is unchanged and `ok` is false. */
  edit(path: string, edits: readonly Edit[], hooks?: EditHooks): Promise<EditResult>;
}

function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

export function createEditor({ root, storage = onDisk(localFiles), ...options }: EditorOptions): Editor {
  const desk = createDesk(options);
  const base = resolve(root);
  const prefix = base + sep;

  /** The root may itself be reached through a link. */
  async function confineToRealRoot(real: string, name: string): Promise<void> {
    if (!isInside((await storage.realPath?.(base)) ?? base, real)) throw new Error(`${name} is outside ${base}.`);
  }

  const confine: Target["confine"] = (real, name) =>
    real.startsWith(prefix) ? undefined : confineToRealRoot(real, name);
  const target = (name: string): Target => ({ reader: "", name, path: resolve(base, name), storage, confine });

  return {
    async read(path, window = {}): Promise<{ text: string }> {
      const { text } = await desk.show(target(path), (content) => page(content, window, desk.format));
      return { text };
    },
    edit: (path, edits, hooks) => desk.edit(target(path), edits, hooks),
  };
}
