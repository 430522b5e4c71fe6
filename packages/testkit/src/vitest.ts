import { onTestFinished, test } from "vitest";
import type { HostOptions } from "./hosts/driver.ts";
import { DRIVERS, type HostName, hosts } from "./hosts/names.ts";
import { openHost, type RealHost } from "./hosts/open-host.ts";
import { openTui, type Tui, type TuiOptions } from "./hosts/tui.ts";

export * from "./index.ts";

export const ALL_HOSTS = Object.keys(DRIVERS) as HostName[];

/** A real host that is closed when the running test ends. */
export async function testHost(name: HostName, options?: HostOptions): Promise<RealHost> {
  const host = await openHost(name, options);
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
