import { expect, onTestFinished, test } from "vitest";
import type { HostOptions } from "./hosts/driver.ts";
import { DRIVERS, type HostName, hosts } from "./hosts/names.ts";
import { openHost, type RealHost } from "./hosts/open-host.ts";

import { openTui, type Tui, type TuiOptions } from "./hosts/tui.ts";

import { cachedParts } from "./model/measure.ts";
import type { ModelRequest } from "./model/request.ts";

export * from "./index.ts";

export const ALL_HOSTS = Object.keys(DRIVERS) as HostName[];

/** OpenCode runs on Bun, whose last tier of compiler costs a short run up to a fifth of its CPU time and gains nothing. */
const CHEAP_START = { BUN_JSC_useFTLJIT: "0" };

/** A real host that is closed when the running test ends. */
export async function testHost(name: HostName, options?: HostOptions): Promise<RealHost> {
  const host = await openHost(name, { ...options, env: { ...CHEAP_START, ...options?.env } });
  onTestFinished(host.close);
  return host;
}

/** The host's interface under tmux, closed when the running test ends. Give it a script with `host.model.play`. */
export function testTui(host: RealHost, options?: TuiOptions): Tui {
  const tui = openTui(host, options);
  onTestFinished(tui.close);
  return tui;
}

/** One test for each host. Those that `OMO_TEST_HOSTS` leaves out are skipped. */
export function scenario(title: string, among: readonly HostName[], body: (name: HostName) => Promise<void>): void {
  for (const name of among) test.runIf(hosts().includes(name))(`${name}: ${title}`, () => body(name));
}

/** Fails, with the difference, at the first request that does not begin with all of the one before it. */
export function expectStablePrefix(requests: readonly ModelRequest[]): void {
  const parts = requests.map(cachedParts);
  for (const [index, previous] of parts.slice(0, -1).entries()) {
    expect(parts[index + 1]?.slice(0, previous.length), `the prefix of request ${index + 1}`).toEqual(previous);
  }
}
