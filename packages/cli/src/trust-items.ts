import type { Trust, TrustItem } from "@omo/config";
import type { Context } from "./command.ts";
import { inspectHarness } from "./inspect.ts";
import { findPrograms } from "./programs-report.ts";

type Finder = (context: Context) => readonly TrustItem[] | Promise<readonly TrustItem[]>;

/** For items that a feature asks about only when they are used. Those asked about at start-up are found anyway. */
const finders: readonly Finder[] = [(context) => context.edition.trustItems?.(context) ?? []];

/** Everything in this project that needs trust. It runs none of it. */
export async function findTrustItems(context: Context): Promise<ReturnType<Trust["items"]>> {
  const { trust } = context.config();
  const harness = await inspectHarness(context);
  for (const command of await harness.commands()) await command.askTrust?.();
  const { registries } = await harness.skills.inspect();
  await Promise.all([harness.mcp.registry, ...registries].flatMap(({ servers }) => servers.map(harness.mcp.askTrust)));
  await harness.dispose();
  findPrograms(context);
  for (const find of finders) {
    for (const item of await find(context)) trust.allows(item);
  }
  return trust.items();
}
