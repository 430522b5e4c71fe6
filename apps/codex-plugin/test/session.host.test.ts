import { anchorOf, call, delegate, read, scenario, shell, testHost } from "@omo/testkit/vitest";
import { expect } from "vitest";

scenario("delegates, reads, edits and verifies", ["codex", "codex-code-mode"], async (name) => {
  const host = await testHost(name, { config: { hashline_edit: true }, files: { "a.txt": "alpha\nbeta\n" } });
  const run = await host.run({
    main: [
      delegate("finder", { subagent_type: "explore", description: "Find it" }),
      read("a.txt"),
      ({ latest }) =>
        call("hashline_edit", {
          path: "a.txt",
          edits: [{ op: "replace", at: anchorOf(latest, "beta"), lines: ["gamma"] }],
        }),
      shell("cat a.txt"),
    ],
    finder: [shell("grep -n beta a.txt"), "It is on line 2."],
  });
  expect(run.sent("finder", 1).latest).toContain("2:beta");
  expect(run.sent("main", 0).system).toContain('<omo_agent name="sisyphus">');
  expect(run.sent("main", 1).latest).toContain("It is on line 2.");
  expect(run.sent("main", 4).latest).toContain("gamma");
  expect(host.project.snapshot()).toEqual({ "a.txt": "alpha\ngamma\n" });
});
