import { existsSync } from "node:fs";
import type { HostSkill } from "@omo/core";

/** The host's built-in skills have a path at which there is no file. */
export function hostSkill(skill: { id: string; description?: string; path: string; content: string }): HostSkill {
  const { id, description, path, content } = skill;
  return { id, description, from: existsSync(path) ? { file: path } : { body: content } };
}
