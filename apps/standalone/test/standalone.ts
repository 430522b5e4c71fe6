import { type HostOptions, type RealHost, scenario, testHost } from "@omo/testkit/vitest";

/** A scenario on the standalone alone. */
export function standalone(title: string, options: HostOptions, body: (host: RealHost) => Promise<void>): void {
  scenario(title, ["standalone"], async (name) => body(await testHost(name, options)));
}
