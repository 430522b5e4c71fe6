import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { installed, startProcess, temporaryFolder } from "@omo/testkit";
import { publicPackages } from "../public-code.ts";
import type { Jobs } from "./jobs.ts";

const BUN_VERSION = "1.5.0";
const PEER_VERSION = "18.1.5";
const BUN_PACKAGE = `@oven/bun-${process.platform}-${process.arch === "arm64" ? "aarch64" : process.arch}`;

export const ON_BUN = `Bun ${BUN_VERSION}, beside @oh-my-pi/hashline ${PEER_VERSION} in one process`;

export async function installBunAndPeer(): Promise<{ bun: string; modules: string }> {
  const bun = join(await installed(BUN_PACKAGE, BUN_VERSION), BUN_PACKAGE, "bin/bun");
  return { bun, modules: await installed("@oh-my-pi/hashline", PEER_VERSION) };
}

/** Runs a job for omo and for the peer, which needs Bun. */
export async function onBun<Name extends keyof Jobs>(
  job: Name,
  quick: boolean,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const { bun, modules } = await installBunAndPeer();
  const packages = await publicPackages();
  const script = fileURLToPath(new URL("bun-main.ts", import.meta.url));
  const home = temporaryFolder();
  try {
    const { code, stdout, stderr } = await startProcess(
      [bun, "--no-install", script, JSON.stringify({ job, quick, modules, packages })],
      { cwd: home.root, env: { HOME: home.root, TMPDIR: home.root, DO_NOT_TRACK: "1" } },
    ).exited;
    if (code !== 0) throw new Error(`Bun ended with ${code}:\n${stderr}`);
    return JSON.parse(stdout);
  } finally {
    home.remove();
  }
}
