import { join } from "node:path";
import { type Feature, omoHome } from "@omo/core";
import type { Setup } from "../setup.ts";

export async function wireBaseTools({ services, permissions, home }: Setup): Promise<Feature[]> {
  if (services.host.lacks.length === 0) return [];
  const { baseTools } = await import("@omo/base-tools/feature");
  return baseTools(services, { home, readFilter: permissions.readFilter, todosFolder: join(omoHome(home), "todos") });
}
