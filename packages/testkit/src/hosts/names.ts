import { codex } from "./codex.ts";
import type { Driver } from "./driver.ts";
import { opencode } from "./opencode.ts";
import { standalone } from "./standalone.ts";

export const DRIVERS = {
  opencode1: opencode(1),
  opencode2: opencode(2),
  codex: codex("gpt-5.5"),
  "codex-code-mode": codex("gpt-6.3-astra"),
  standalone: standalone(),
} satisfies Record<string, Driver>;

export type HostName = keyof typeof DRIVERS;

/** The hosts named, or all, less those that `OMO_TEST_HOSTS` leaves out. */
export function hosts(...among: HostName[]): HostName[] {
  const all = Object.keys(DRIVERS) as HostName[];
  const picked = process.env.OMO_TEST_HOSTS?.split(/[\s,]+/).filter(Boolean) ?? [];
  const unknown = picked.find((name) => !Object.hasOwn(DRIVERS, name));
  if (unknown) throw new Error(`OMO_TEST_HOSTS names ${unknown}. The hosts are ${all.join(", ")}.`);
  return (among.length > 0 ? among : all).filter((name) => picked.length === 0 || picked.includes(name));
}

export async function installHosts(): Promise<void> {
  for (const name of hosts()) await DRIVERS[name].install();
}
