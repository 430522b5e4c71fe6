import type { Session } from "@omo/core";
import { onTestFinished } from "vitest";
import { type Folder, type Tree, temporaryFolder } from "../folder.ts";

export function fakeSession(overrides: Partial<Session> = {}): Session {
  const root = overrides.root ?? overrides.cwd ?? "/project";
  return { id: "main", agent: "sisyphus", cwd: root, root, ancestors: [], ...overrides };
}

/** A real folder that is removed when the running test ends. */
export function testFolder(files: Tree = {}): Folder {
  const folder = temporaryFolder(files);
  // On a busy disk, thousands of files take longer than a hook's usual limit.
  onTestFinished(folder.remove, 120_000);
  return folder;
}
