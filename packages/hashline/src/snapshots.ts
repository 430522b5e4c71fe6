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
  views: View[];
  size: number;
}

function dropOne(views: View[]): void {
  const fromReplies = views.filter((view) => !view.read);
  views.splice(fromReplies.length > MAX_REPLY_VIEWS ? views.indexOf(fromReplies[0] as View) : 0, 1);
}

export function createSnapshots(limit: number): Snapshots {
  const entries = new Map<string, Entry>();
  let total = 0;
  const keyOf = (reader: string, path: string): string => `${reader}\0${path}`;
  const sizeOfAll = (views: readonly View[]): number => views.reduce((sum, view) => sum + sizeOf(view), 0);

  function remove(key: string): void {
    total -= entries.get(key)?.size ?? 0;
    entries.delete(key);
  }

  return {
    of: (reader, path) => entries.get(keyOf(reader, path))?.views ?? [],
    keep(reader, path, view): void {
      const key = keyOf(reader, path);
      trimFrames(view, limit / 2);
      const views = [...(entries.get(key)?.views.filter((other) => other !== view) ?? []), view];
      // The newest view stays even if it alone is over the limit, or its file could never be edited.
      while (views.length > MAX_VIEWS || (views.length > 1 && sizeOfAll(views) > limit)) dropOne(views);
      const size = sizeOfAll(views);
      remove(key);
      while (total + size > limit && entries.size > 0) remove(entries.keys().next().value as string);
      entries.set(key, { reader, views, size });
      total += size;
    },
    forget(reader): void {
      for (const [key, entry] of entries) if (entry.reader === reader) remove(key);
    },
  };
}
