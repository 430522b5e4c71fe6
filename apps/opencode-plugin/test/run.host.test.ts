import { call, delegate, fail, read, scenario, shell, together } from "@omo/testkit/vitest";
import { expect } from "vitest";
import { probedHosts } from "./probed.ts";

const BOTH = ["opencode1", "opencode2"] as const;
const probed = probedHosts();

scenario("`run` carries the port, waits for children and survives a change of model", BOTH, async (name) => {
  const host = await probed(name, {
    models: ["scripted", "other"],
    files: { "stale.txt": "old\n", "a.txt": "a\nb\n", "attached.txt": "An attachment.\n" },
    home: { ".config/opencode/skills/mine/SKILL.md": "---\nname: mine\ndescription: My own skill\n---\nBody" },
    config: {
      runtime_fallback: { enabled: true },
      agents: { sisyphus: { model: "local/scripted", fallback_models: ["local/other"] } },
    },
    hostConfig: {
      permission: { skill: { secret: "deny" }, banned: "deny" },
      mcp: { off: { type: "local", command: ["false"], enabled: false }, on: { type: "local", command: ["false"] } },
    },
  });
  const running = host.start(
    {
      main: [
        together("Looking.", read("stale.txt"), read("stale-too.txt"), read("a.txt", { limit: 1 })),
        together(shell("echo old"), call("facts"), call("skill", { name: "secret" }), call("skill", { name: "mine" })),
        fail(429, "Slow down"),
        "Half done.",
        delegate("kid", { subagent_type: "explore", run_in_background: true }),
        "Waiting.",
        "I give up.",
      ],
      kid: [
        together(
          ...["rare", "banned"].map((tool) => call("use_tool", { name: tool, arguments: { name: tool } })),
          call("skill", { name: "secret" }),
        ),
        () => running.request("main", 5).then(() => "Found it."),
      ],
    },
    { prompt: "/say noted", args: ["--file", "attached.txt"] },
  );
  const run = await running.done;

  const first = run.sent("main", 0);
  expect(first.latest).toContain("Expanded: noted");
  expect(host.logged("said")).toEqual(["noted"]);
  expect(first.latest).toContain("An attachment.");
  expect(first.latest).toContain("A note.");
  expect(first.latest).not.toContain("/say");
  expect(first.system).not.toContain("My own skill");
  expect(first.tools.filter((tool) => tool.name === "skill")).toMatchObject([{ description: "The probe's skills." }]);
  expect(first.headers).not.toHaveProperty("x-omo-step");
  expect(run.sent("main", 1).results[1]).toContain("A hint.");

  const { results, body } = run.sent("main", 2);
  expect(results.slice(0, 2)).toEqual(["[pruned]", expect.stringContaining("[pruned]")]);
  expect(body.messages.find((message) => message.tool_calls).tool_calls[0].function.arguments).toBe('{"pruned":true}');
  expect(results[3]).toContain("new-from-omo");
  expect(results[5]).not.toContain("The skill secret.");
  expect(results[6]).toBe("The skill mine.");
  const { exchanges, steps } = host.logged("outgoing")[2];
  expect(steps).toBe(2);
  expect(exchanges.slice(0, 4)).toMatchObject([
    { tool: "read", step: 0, whole: true, result: { text: expect.stringContaining("old") } },
    { whole: false, textBefore: 0, result: { failed: true } },
    { whole: false },
    { tool: "bash", step: 1 },
  ]);

  const [facts] = host.logged("facts");
  expect(facts).toMatchObject({ servers: ["on"], attended: false, missing: null, sessions: [{ title: "test" }] });
  expect(facts.plugins).toHaveLength(1);
  expect(facts.models[0].contextWindow).toBe(200_000);
  expect(facts.skills).toContainEqual({ id: "mine", description: "My own skill", from: { file: expect.any(String) } });
  expect(facts.stored.messages).toContainEqual(
    expect.objectContaining({ tool: "read", text: expect.stringContaining("old") }),
  );

  expect(host.logged("error")).toEqual([{ status: 429, message: expect.stringContaining("Slow down") }]);
  expect(run.sent("main", 3).model).toBe("other");
  expect(run.stderr).toContain("using local/other");
  expect(run.sent("main", 4).latest).toBe("Go on.");
  expect(run.sent("kid", 0).system).toMatch(/use_tool names: rare$/m);
  expect(run.sent("kid", 1).results.map((text) => text.includes("The skill"))).toEqual([true, false, false]);
  expect(run.sent("main", 6).latest).toContain("Found it.");
  expect(run).toMatchObject({ code: 1, stdout: expect.stringContaining("I give up.") });
  expect(host.logged("event")[0]).toEqual({ type: "opened", resumed: false });
});

scenario("`run` ends on a notice, and keeps a refused message from the model", BOTH, async (name) => {
  const host = await probed(name);
  const refused = await host.run({}, { prompt: "It is hunter2." });
  expect(refused).toMatchObject({ code: 1, requests: [], stderr: expect.stringContaining("That holds a password.") });
  const switched = await host.run({}, { prompt: '"/agent prometheus"', resume: true });
  expect(switched).toMatchObject({ code: 0, requests: [], stderr: expect.stringContaining("Switched to prometheus.") });
  const next = (await host.run({}, { resume: true })).sent("main", 0);
  expect(next.system).toContain("You are Prometheus");
  expect(next.messages.filter(({ role }) => role !== "system")).toEqual([{ role: "user", text: "Hello." }]);
});
