import { sizeOf, trimFrames, type View } from "./view.ts";

const MAX_VIEWS = 8;
/** Views that only replies showed give way first, so that a formatter cannot push out what the agent read. */
const MAX_REPLY_VIEWS = 4;
export const DEFAULT_MEMORY_LIMIT = 256 * 2 ** 20;

/** What each reader was shown of each file, within one memory limit. The least recently used goes first. */
export interface Snapshots {
  /** Oldest first. */
  of(reader: string, path: string): readonly View[];
  /** Makes `view` the newest, after it was shown or has grown. */
  keep(reader: string, path: string, view: View): void;
  forget(reader: string): void;
}

interface Entry {
  reader: string;
  path: string;
  views: View[];
  size: number;
}

function dropOne(views: View[]): void {
  const fromReplies = views.filter((view) => !view.read);
  views.splice(fromReplies.length > MAX_REPLY_VIEWS ? views.indexOf(fromReplies[0] as View) : 0, 1);
}

function sizeOfAll(views: readonly View[]): number {
  let size = 0;
  for (const view of views) size += sizeOf(view);
  return size;
}

export function createSnapshots(limit: number): Snapshots {
  const readers = new Map<string, Map<string, Entry>>();
  /** Least recently used first. */
  const entries = new Set<Entry>();
  let total = 0;

  function remove(entry: Entry): void {
    total -= entry.size;
    entries.delete(entry);
    readers.get(entry.reader)?.delete(entry.path);
  }

  function entryOf(reader: string, path: string): Entry {
    const files = readers.get(reader) ?? new Map<string, Entry>();
    const known = files.get(path);
    if (known) return known;
    const entry = { reader, path, views: [], size: 0 };
    readers.set(reader, files.set(path, entry));
    return entry;
  }

  return {
    of: (reader, path) => readers.get(reader)?.get(path)?.views ?? [],
    keep(reader, path, view): void {
      const entry = entryOf(reader, path);
      trimFrames(view, limit / 2);
      const views = entry.views.filter((other) => other !== view);
      views.push(view);
      // The newest view stays even if it alone is over the limit, or its file could never be edited.
      while (views.length > MAX_VIEWS || (views.length > 1 && sizeOfAll(views) > limit)) dropOne(views);
      const size = sizeOfAll(views);
      total += size - entry.size;
      entry.views = views;
      entry.size = size;
      entries.delete(entry);
      while (total > limit && entries.size > 0) remove(entries.values().next().value as Entry);
      entries.add(entry);
    },
    forget(reader): void {
      for (const entry of readers.get(reader)?.values() ?? []) remove(entry);
      readers.delete(reader);
    },
  };
}
