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
  onTestFinished(folder.remove);
  return folder;
}
