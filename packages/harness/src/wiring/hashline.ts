import type { Feature } from "@omo/core";
import type { Setup } from "../setup.ts";

export async function wireHashline({ config, services, hookEnabled }: Setup): Promise<Feature[]> {
  if (!config.hashline_edit) return [];
  const { hashline } = await import("@omo/hashline/feature");
  return [hashline(services, { tagReads: hookEnabled("hashline-read-enhancer") })];
}
