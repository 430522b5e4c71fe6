import { accessSync, constants, fchmodSync, fstatSync, readFileSync, type Stats, statSync } from "node:fs";
import { appendFile, mkdir, open, readFile, rename, rm, unlink } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { errorCode } from "./error-code.ts";
import { realPath } from "./real-path.ts";

export interface Files {
  /** Rejects with the code `ENOENT` when the file is missing. */
  read(path: string): Promise<Uint8Array>;
  write(path: string, bytes: Uint8Array): Promise<void>;
  remove(path: string): Promise<void>;
}

/** The file may be written but not swapped: a read-only folder, another owner, a bind mount, or open on Windows. */
const CANNOT_SWAP: readonly unknown[] = ["EACCES", "EPERM", "EROFS", "EBUSY", "EXDEV"];

/** Up to this, a read takes less time than handing it to another thread. So does a call for metadata. */
const SMALL_BYTES = 256 * 1024;

/** Reading a pipe or a device might never end. */
function requireRegular(path: string, stats: Stats): void {
  if (stats.isDirectory()) throw Object.assign(new Error(`${path} is a folder, not a file.`), { code: "EISDIR" });
  if (!stats.isFile()) throw Object.assign(new Error(`${path} is not a regular file.`), { code: "EINVAL" });
}

async function swap(path: string, bytes: Uint8Array, old: Stats | undefined): Promise<void> {
  const temporary = join(dirname(path), `.omo-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const handle = await open(temporary, "wx", old ? 0o600 : 0o666);
  try {
    try {
      await handle.writeFile(bytes);
      if (old) {
        const made = fstatSync(handle.fd);
        if (made.uid !== old.uid || made.gid !== old.gid) await handle.chown(old.uid, old.gid);
        fchmodSync(handle.fd, old.mode);
      }
      await handle.datasync();
    } finally {
      await handle.close();
    }
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

async function overwrite(path: string, bytes: Uint8Array, old: Stats): Promise<void> {
  const handle = await open(path, "r+");
  try {
    // The file grows first, so that a full disk stops the write before any old byte is lost.
    await appendFile(path, bytes.subarray(old.size)).catch(async (error) => {
      await handle.truncate(old.size);
      throw error;
    });
    await handle.writeFile(bytes);
    await handle.truncate(bytes.length);
  } finally {
    await handle.close();
  }
}

/**
 * The local disk. A write goes to a temporary file that then takes the old one's place, with its mode and owner, and
 * through any symbolic link. A file that has hard links, or cannot be swapped, is written in place.
 */
export const localFiles: Files = {
  async read(path): Promise<Uint8Array> {
    const stats = statSync(path);
    requireRegular(path, stats);
    return stats.size <= SMALL_BYTES ? readFileSync(path) : readFile(path);
  },
  async write(path, bytes): Promise<void> {
    const real = realPath(resolve(path));
    const old = statSync(real, { throwIfNoEntry: false });
    if (!old) {
      await mkdir(dirname(real), { recursive: true });
      return swap(real, bytes, old);
    }
    requireRegular(path, old);
    // A rename would replace a read-only file without complaint.
    accessSync(real, constants.W_OK);
    if (old.nlink > 1) return overwrite(real, bytes, old);
    await swap(real, bytes, old).catch((error) => {
      if (!CANNOT_SWAP.includes(errorCode(error))) throw error;
      return overwrite(real, bytes, old);
    });
  },
  remove: (path) => unlink(path),
};
