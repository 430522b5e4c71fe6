import { hashline } from "@omo/hashline/feature";
import { pathWithCodePrograms } from "@omo/testkit";
import { fakeHarness, testFolder } from "@omo/testkit/fake";
import { codeTools } from "../src/feature.ts";

export const PATH = await pathWithCodePrograms();

export async function withTools({ files = {}, host = {}, features = [], anchors = false, ...given } = {}) {
  const project = testFolder(files);
  const home = testFolder().root;
  const options = { root: project.root, home, env: { PATH, HOME: home }, trusts: () => false, ...given };
  const harness = await fakeHarness(
    (services) => [...features, ...(anchors ? [hashline(services)] : []), ...codeTools(services, options)],
    { host, session: { root: project.root, cwd: project.root } },
  );
  const use = (name, input, access) => harness.call("use_tool", { name, arguments: input }, access);
  const text = async (...call) => (await use(...call)).text;
  return { ...harness, project, use, text };
}

export function isAlive(pid) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}
