import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { Feature, Session } from "@omo/core";
import type { Setup } from "../setup.ts";
import { type Guide, injector } from "./injector.ts";
import type { RuleFile } from "./rule-files.ts";
import { foldersAbove } from "./touched-files.ts";

/** Each with whether a rule that names no files always applies. */
const USER_FOLDERS = { ".omo/rules": true, ".claude/rules": true };
const PROJECT_FOLDERS = {
  ...USER_FOLDERS,
  ".sisyphus/rules": true,
  ".cursor/rules": false,
  ".github/instructions": false,
};

export function rulesInjector({ services, home }: Setup): Feature {
  const rules = new Map<string, Promise<RuleFile[]>>();
  const warned = new Set<string>();

  function warn(message: string): void {
    if (!warned.has(message)) services.host.notify(message, "warning");
    warned.add(message);
  }

  async function load(owner: string): Promise<RuleFile[]> {
    const present = Object.entries(owner === home ? USER_FOLDERS : PROJECT_FOLDERS).filter(([folder]) =>
      existsSync(join(owner, folder, "/")),
    );
    if (present.length === 0) return [];
    const { readRules } = await import("./rule-files.ts");
    return present.flatMap(([folder, always]) => readRules(join(owner, folder), always, warn));
  }

  async function guidesFor(file: string, { root }: Session): Promise<Guide[]> {
    const guides: Guide[] = [];
    for (const owner of new Set([home, ...foldersAbove(file, root)])) {
      const found = rules.get(owner) ?? load(owner);
      rules.set(owner, found);
      const isUsers = owner === home;
      const name = relative(isUsers ? root : owner, file).replaceAll(sep, "/");
      for (const { path, text, applies } of await found) if (applies(name)) guides.push({ path, text, isUsers });
    }
    return guides;
  }

  return {
    ...injector({ name: "rules-injector", on: ["read", "edit", "write"], maxChars: 32_000, guidesFor }, services),
    // Rules that the user edits apply from their next message.
    onPrompt: (): undefined => void rules.clear(),
  };
}
