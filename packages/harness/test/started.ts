import { fakeAccess, fakeHost, fakeSession, testFolder } from "@omo/testkit/fake";
import { onTestFinished } from "vitest";
import { createHarness } from "../src/index.ts";

/** The whole harness on the fake host, with `config` as the user's omo.jsonc. `after` restarts an earlier one. */
export async function started(
  config = {},
  { host: hostOptions = {}, files = {}, userFiles = {}, env = {}, after, release } = {},
) {
  const home = after?.home ?? testFolder({ ".omo/omo.jsonc": JSON.stringify(config), ...userFiles });
  const project = after?.project ?? testFolder(files);
  const host = fakeHost(hostOptions);
  const harness = await createHarness({ host, edition: "native", cwd: project.root, home: home.root, env, release });
  onTestFinished(harness.dispose);
  const session = fakeSession({ root: project.root, agent: "sisyphus", model: "local/scripted" });
  const call = (tool, input, access = {}) => harness.runTool(tool, input, session, fakeAccess(access));
  return { harness, host, home, project, session, call };
}
