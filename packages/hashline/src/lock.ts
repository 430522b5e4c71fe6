import { createHash } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode } from "./error-code.ts";

/** Long enough to outlast the lock of a process that was killed, which goes stale after 10 seconds. */
const RETRIES = { retries: 300, minTimeout: 5, maxTimeout: 100 };

/** The default for a lock that was taken over is an uncaught exception, which would end the host. */
const ignore = (): undefined => undefined;

/** Keeps other processes from editing a file while `job` runs. The lock is kept out of the file's own folder. */
export async function exclusively<Result>(real: string, job: () => Promise<Result>): Promise<Result> {
  const { lock } = (await import("proper-lockfile")).default;
  const lockfilePath = join(tmpdir(), `hashline-${createHash("sha256").update(real).digest("hex").slice(0, 32)}.lock`);
  const options = { lockfilePath, realpath: false, onCompromised: ignore };
  // The first try has no retries, which would also repeat for half a minute where no lock can be made at all.
  const release = await lock(real, options).catch((error) =>
    errorCode(error) === "ELOCKED" ? lock(real, { ...options, retries: RETRIES }) : undefined,
  );
  // The edit is on disk by then, so a failed release must not report it as lost.
  return job().finally(() => release?.().catch(ignore));
}
