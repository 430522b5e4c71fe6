import { existsSync, readdirSync } from "node:fs";
import { changesFolder, type Feature } from "@omo/core";
import type { Setup } from "../setup.ts";

/** A change to several files that a kill cut short is undone before the agent sees the project again. */
export function wireChanges({ home, services }: Setup): Feature[] {
  const folder = changesFolder(home);
  return [
    {
      name: "change-recovery",
      async onPrompt(_, session): Promise<{ note: string } | undefined> {
        if (!existsSync(folder) || readdirSync(folder).length === 0) return undefined;
        const { recoverChanges } = await import("@omo/core/changes");
        const news = (await recoverChanges(folder, session, services)).join("\n");
        if (!news) return undefined;
        services.host.notify(news, "warning");
        return { note: `[omo] ${news}` };
      },
    },
  ];
}
