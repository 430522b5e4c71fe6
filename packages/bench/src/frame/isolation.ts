import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";

/** Put before a command, it leaves it only loopback and its own processes, which all end with it. It needs no root. */
export const ISOLATED = [
  "unshare",
  ...["--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"],
  ...["sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh"],
] as const;

export const canIsolate = (): boolean => spawnSync(ISOLATED[0], [...ISOLATED.slice(1), "true"]).status === 0;

export const isIsolated = (): boolean =>
  Object.values(networkInterfaces()).every((addresses) => addresses?.every(({ internal }) => internal));
