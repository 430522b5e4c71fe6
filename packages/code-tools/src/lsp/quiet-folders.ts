import { type FSWatcher, mkdtempSync, rmdirSync, statfsSync, statSync, watch } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Knows in which folders nothing has happened, so that their files need no second look. */
export interface QuietFolders {
  /** Call before reading the folder. */
  watch(folder: string): void;
  /** Resolves once every change made before the call has been heard of. */
  catchUp(): Promise<void>;
  /** False when in doubt. */
  isQuiet(folder: string): boolean;
  forget(folder: string): void;
  close(): void;
}

/** ext, XFS, Btrfs, ZFS, F2FS, tmpfs and overlays. A network or shared folder changes without a word to this kernel. */
const LOCAL = new Set([0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x01021994, 0x794c7630]);
/** All of a user's programs share one allowance of watches. */
const MAX_WATCHES = 4000;
/** The kernel's queue drops what does not fit, which is 16,384 events by default. */
const MAX_EVENTS = 2000;
const CATCH_UP_MS = 200;
/** A write through a memory map or a new hard link is not reported, so silence is believed for only this long. */
const BELIEVED_MS = 60_000;

function identityOf(folder: string): string | undefined {
  try {
    const { dev, ino } = statSync(folder, { bigint: true });
    return `${dev} ${ino}`;
  } catch {
    return undefined;
  }
}

/** Linux reports a process's events in one queue, so those before this one have been delivered when it arrives. */
function ownEvent(): Promise<void> {
  return new Promise((resolve, reject) => {
    const folder = mkdtempSync(join(tmpdir(), "omo-watch-"));
    try {
      const watcher = watch(folder, () => end(resolve)).on("error", () => end(reject));
      const timer = setTimeout(() => end(reject), CATCH_UP_MS);
      const end = (settle: () => void): void => {
        clearTimeout(timer);
        watcher.close();
        settle();
      };
    } finally {
      rmdirSync(folder);
    }
  });
}

export function quietFolders(): QuietFolders {
  const watched = new Map<string, { watcher: FSWatcher; identity?: string; quietUntil: number }>();
  let events = 0;

  function forget(folder: string): void {
    watched.get(folder)?.watcher.close();
    watched.delete(folder);
  }

  function close(): void {
    for (const folder of watched.keys()) forget(folder);
  }

  return {
    forget,
    close,
    watch(folder): void {
      forget(folder);
      // Other systems report late, and give no way to wait for that.
      if (process.platform !== "linux" || watched.size >= MAX_WATCHES) return;
      try {
        if (!LOCAL.has(statfsSync(folder).type)) return;
        const stir = (): void => {
          events++;
          entry.quietUntil = 0;
        };
        const identity = identityOf(folder);
        const entry = {
          identity,
          watcher: watch(folder, { persistent: false }, stir).on("error", stir),
          quietUntil: performance.now() + BELIEVED_MS,
        };
        watched.set(folder, entry);
      } catch {
        // A folder without a watch is read each time.
      }
    },
    async catchUp(): Promise<void> {
      if (watched.size > 0) await ownEvent().catch(close);
      if (events > MAX_EVENTS) close();
      events = 0;
    },
    isQuiet(folder): boolean {
      const entry = watched.get(folder);
      // A watch stays with its folder when one above it is moved away.
      return entry !== undefined && performance.now() < entry.quietUntil && entry.identity === identityOf(folder);
    },
  };
}
