import { tmpdir } from "node:os";
import { join } from "node:path";
import { localFiles } from "../files.ts";
import { revOf } from "../rev.ts";
import { onDisk, type Storage } from "../storage.ts";

/** Long enough to outlast the lock of a process that was killed, which goes stale after 10 seconds. */
const RETRIES = { retries: 300, minTimeout: 5, maxTimeout: 100 };

/** The local disk, for commands that an agent may run side by side on one file. */
export const sharedDisk: Storage & Required<Pick<Storage, "exclusively">> = {
  ...onDisk(localFiles),
  async exclusively<Result>(real: string, job: () => Promise<Result>): Promise<Result> {
    const { lock } = await import("proper-lockfile");
    const lockfilePath = join(tmpdir(), `hashline-${revOf(Buffer.from(real))}.lock`);
    const release = await lock(real, { lockfilePath, realpath: false, retries: RETRIES });
    return job().finally(release);
  },
};
