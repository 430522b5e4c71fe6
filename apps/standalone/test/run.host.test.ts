import { anchorOf, call, delegate, read, scenario, shell, testHost } from "@omo/testkit/vitest";
import { expect } from "vitest";

scenario("delegates, edits by anchor and leaves only ~/.omo behind", ["standalone"], async (name) => {
  const host = await testHost(name, { files: { "a.txt": "alpha\nbeta\n" }, config: { hashline_edit: true } });
  const run = await host.run({
    main: [
      delegate("scout", { subagent_type: "explore", description: "Find beta" }),
      read("a.txt"),
      ({ latest }) =>
        call("hashline_edit", {
          path: "a.txt",
          edits: [{ op: "replace", at: anchorOf(latest, "beta"), lines: ["gamma"] }],
        }),
      shell("rg gamma a.txt"),
      "Changed.",
    ],
    scout: [read("a.txt"), "It is in a.txt."],
  });
  expect(run.sent("main", 1).latest).toContain("It is in a.txt.");
  expect(run.sent("main", 4).latest).toContain("gamma");
  expect(run).toMatchObject({ code: 0, stdout: "Changed.\n" });
  expect(host.project.snapshot()).toEqual({ "a.txt": "alpha\ngamma\n" });
  expect(Object.keys(host.home.snapshot()).filter((file) => !file.startsWith(".omo/"))).toEqual([]);
  expect(host.model.refused).toEqual([]);
});
