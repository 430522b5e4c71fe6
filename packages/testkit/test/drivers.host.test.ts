import { edit, extendsUnchanged, grep, read, scenario, shell, testHost, together, write } from "@omo/testkit/vitest";
import { expect } from "vitest";

async function useEveryStep(name, options) {
  const host = await testHost(name, { bare: true, files: { "a.txt": "alpha\nbeta\n" }, ...options });
  const run = await host.run(
    {
      main: [
        together("Looking.", read("a.txt"), shell("echo sum-$((40+2))")),
        edit("a.txt", "beta", "gamma"),
        write("b.txt", "new\n"),
        grep("gam+a"),
        "All done.",
      ],
    },
    { prompt: "Change the files." },
  );
  expect(run.sent("main", 0).messages.at(-1).text).toBe("Change the files.");
  expect(run.sent("main", 1).results).toEqual([expect.stringContaining("beta"), expect.stringContaining("sum-42")]);
  expect(run.sent("main", 4).latest).toContain("gamma");
  expect(extendsUnchanged(run.sent("main", 1), run.sent("main", 2))).toBe(true);
  expect(host.project.snapshot()).toEqual({ "a.txt": "alpha\ngamma\n", "b.txt": "new\n" });
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining("All done.") });
}

scenario("neutral steps drive the bare host", ["codex", "codex-code-mode"], useEveryStep);

scenario("neutral steps drive the bare host in Anthropic's format", ["opencode1"], (name) =>
  useEveryStep(name, { format: "anthropic", models: ["claude-sonnet-4-5"] }),
);

scenario("neutral steps drive the bare host's patch tool in the Responses format", ["opencode2"], (name) =>
  useEveryStep(name, { format: "responses", models: ["gpt-5.2"] }),
);
