import { type ComposeOptions, compose, type Feature, type Hooks, type Session, type ToolResult } from "@omo/core";
import { onTestFinished } from "vitest";
import type { Folder, Tree } from "../folder.ts";
import { diskFiles, type FakeAccessOptions, fakeAccess, type Permit } from "./access.ts";
import { type FakeHost, type FakeHostOptions, fakeHost } from "./host.ts";
import { fakeSession, testFolder } from "./session.ts";

export interface FakeHarnessOptions {
  host?: FakeHostOptions;
  files?: Tree;
  session?: Partial<Session>;
}

export interface FakeHarness {
  hooks: Hooks;
  host: FakeHost;
  project: Folder;
  /** The user's session, in `project`. */
  session: Session;
  /** Calls an omo tool as an adapter would. */
  call(
    tool: string,
    input: unknown,
    options?: FakeAccessOptions & { session?: Session },
  ): Promise<ToolResult & { permits: Permit[] }>;
}

/** Features composed on a fake host and a real folder, both gone when the running test ends. */
export async function fakeHarness(
  features: readonly Feature[] | ComposeOptions["features"],
  options: FakeHarnessOptions = {},
): Promise<FakeHarness> {
  const project = testFolder(options.files);
  const host = fakeHost(options.host);
  const session = fakeSession({ root: project.root, ...options.session });
  const hooks = await compose({
    host,
    files: diskFiles,
    features: typeof features === "function" ? features : () => features,
  });
  onTestFinished(hooks.dispose);
  return {
    hooks,
    host,
    project,
    session,
    async call(tool, input, { session: caller = session, ...accessOptions } = {}): ReturnType<FakeHarness["call"]> {
      const access = fakeAccess(accessOptions);
      return { ...(await hooks.runTool(tool, input, caller, access)), permits: access.permits };
    },
  };
}
