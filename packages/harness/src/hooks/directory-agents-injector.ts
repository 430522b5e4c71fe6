import { join } from "node:path";
import { leaves } from "@omo/config";
import type { Feature } from "@omo/core";
import type { Setup } from "../setup.ts";
import { type Guide, injector } from "./injector.ts";
import { foldersAbove } from "./touched-files.ts";

export function directoryAgentsInjector({ services }: Setup): Feature | undefined {
  if (services.host.does?.includes("nested-agents-md")) return undefined;
  return injector(
    {
      name: "directory-agents-injector",
      on: ["read"],
      maxChars: 32_000,
      // Every host starts with those of the working folder and the folders above it.
      guidesFor: (file, { root, cwd }): Guide[] =>
        foldersAbove(file, root)
          .filter((folder) => leaves(folder, cwd))
          .map((folder) => ({ path: join(folder, "AGENTS.md") })),
    },
    services,
  );
}
