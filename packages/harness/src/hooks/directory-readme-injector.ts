import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Feature } from "@omo/core";
import type { Setup } from "../setup.ts";
import { type Guide, injector } from "./injector.ts";
import { foldersAbove } from "./touched-files.ts";

export function directoryReadmeInjector({ services }: Setup): Feature {
  const readmes = new Map<string, Guide[]>();

  function readmeIn(folder: string): Guide[] {
    const found =
      readmes.get(folder) ??
      readdirSync(folder)
        .filter((name) => name.toLowerCase() === "readme.md")
        .map((name) => ({ path: join(folder, name) }));
    readmes.set(folder, found);
    return found;
  }

  return {
    ...injector(
      {
        name: "directory-readme-injector",
        on: ["read"],
        // A README is background, not rules, and its start says the most.
        maxChars: 3000,
        guidesFor: (file, { root }) => foldersAbove(file, root).flatMap(readmeIn),
      },
      services,
    ),
    onPrompt: (): undefined => void readmes.clear(),
  };
}
