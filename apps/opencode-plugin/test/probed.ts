import { readFileSync } from "node:fs";
import { checkoutPath, temporaryFolder, testHost } from "@omo/testkit/vitest";
import { afterAll, beforeAll } from "vitest";
import { bundleApp } from "../../../scripts/bundle-app.mjs";
import manifest from "../package.json" with { type: "json" };

/** Opens hosts with a build of the plugin whose only features are the agents, tasks, hashline and the probe. */
export function probedHosts() {
  const folder = temporaryFolder({ "package.json": manifest });
  const contents = `
    import { wireProbe } from ${JSON.stringify(checkoutPath("apps/opencode-plugin/test/probe.ts"))};
    import { wireAgents } from "./wiring/agents.ts";
    import { wireHashline } from "./wiring/hashline.ts";
    import { wireTasks } from "./wiring/tasks.ts";
    export const WIRINGS = [wireAgents, wireHashline, wireTasks, wireProbe];`;
  const setup = (build) => build.onLoad({ filter: /harness.src.features\.ts$/ }, () => ({ contents }));
  beforeAll(() =>
    bundleApp({
      entryPoints: ["plugin", "v1/server", "v2/setup"].map((entry) =>
        checkoutPath(`apps/opencode-plugin/src/${entry}.ts`),
      ),
      entryNames: "[name]",
      outdir: folder.path("dist"),
      plugins: [{ name: "probe", setup }],
    }),
  );
  afterAll(folder.remove);

  return async (name, options = {}) => {
    const host = await testHost(name, { ...options, hostConfig: { plugin: [folder.root], ...options.hostConfig } });
    const logged = (kind) =>
      readFileSync(host.home.path("probe.log"), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
        .flatMap((entry) => (entry.kind === kind ? [entry.value] : []));
    return { ...host, logged };
  };
}
