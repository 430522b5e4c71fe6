import { delegate, fail, scenario, testHost, together } from "@omo/testkit/vitest";
import { expect } from "vitest";

const SWITCHES_PRIMARY = ["opencode1", "opencode2", "standalone"];

/** The headers spare the test the hosts' pauses between retries. */
const limited = fail(429, "rate limited", { "retry-after-ms": "1", "retry-after": "0" });
const modelsOf = (run, conversation) => [...new Set(run.of(conversation).map(({ model }) => model))];
const unlessBusy = ({ model }) => (model.startsWith("busy") ? limited : `Answered by ${model}.`);

scenario(
  "a child runs on its configured model, and moves only along its fallbacks",
  [...SWITCHES_PRIMARY, "codex"],
  async (name) => {
    const lead = name === "codex" ? "gpt-5.5" : "scripted";
    const host = await testHost(name, {
      models: [lead, "healthy", "spare", "busy", "busy-too", "vendor/nested", "juniors", "quicks"],
      hostConfig: name === "standalone" ? { retry: { baseDelayMs: 1 } } : {},
      config: {
        disabled_agents: ["momus"],
        agents: {
          oracle: { model: "local/busy" },
          explore: { model: "local/healthy", fallback_models: ["local/spare"] },
          metis: { model: "local/busy-too", fallback_models: ["local/spare"] },
          librarian: { model: "local/vendor/nested" },
          "sisyphus-junior": { model: "local/juniors" },
        },
        categories: { quick: { model: "local/quicks" }, deep: { model: "elsewhere/absent" } },
      },
    });
    const children = {
      stuck: { subagent_type: "oracle" },
      healthy: { subagent_type: "explore" },
      moved: { subagent_type: "metis" },
      nested: { subagent_type: "librarian" },
      category: { category: "quick" },
      executor: { category: "writing" },
      absent: { category: "deep" },
      disabled: { subagent_type: "momus" },
    };
    const keys = Object.keys(children);
    const run = await host.run({
      main: [
        together(...keys.map((key) => delegate(`child:${key}`, children[key]))),
        delegate("silent", { subagent_type: "explore" }),
      ],
      child: unlessBusy,
      silent: () => "",
    });

    // Codex has one provider, so a model of another gives way to the parent's.
    const standIn = name === "codex" ? [lead] : [];
    expect(Object.fromEntries(keys.map((key) => [key, modelsOf(run, `child:${key}`)]))).toEqual({
      stuck: ["busy"],
      healthy: ["healthy"],
      moved: ["busy-too", "spare"],
      nested: ["vendor/nested"],
      category: ["quicks"],
      executor: ["juniors"],
      absent: standIn,
      disabled: [],
    });
    const results = Object.fromEntries(run.sent("main", 1).results.map((text, index) => [keys[index], text]));
    expect(results).toMatchObject({
      stuck: expect.stringMatching(/busy.*ended with an error.*(rate limited|429)/s),
      moved: expect.stringContaining("Answered by spare."),
      absent: expect.stringContaining(standIn[0] ?? "elsewhere/absent"),
      disabled: expect.stringContaining("is disabled"),
    });
    expect(run.of("child:stuck").length, "the parent does not sit through the host's retries").toBeLessThanOrEqual(4);
    expect(run.sent("main", 2).latest).toContain("ended with an error");
    expect(JSON.stringify(run.sent("main", 0).body)).not.toMatch(/momus/i);
    expect(modelsOf(run, "main")).toEqual([lead]);
  },
);

scenario(
  "the primary agent moves along its fallbacks, and the user's pick beats them and holds",
  SWITCHES_PRIMARY,
  async (name) => {
    const host = await testHost(name, {
      models: ["scripted", "busy", "spare", "picked"],
      config: { agents: { sisyphus: { model: "local/busy", fallback_models: ["local/spare"] } } },
    });
    const script = { main: unlessBusy };

    const fallen = await host.run(script);
    expect(modelsOf(fallen, "main")).toEqual(["busy", "spare"]);
    expect(fallen).toMatchObject({ code: 0, stdout: expect.stringContaining("Answered by spare.") });

    expect(modelsOf(await host.run(script, { resume: true, model: "picked" }), "main")).toEqual(["picked"]);
    expect(modelsOf(await host.run(script, { resume: true }), "main")).toEqual(["picked"]);
  },
);

scenario("build stays selectable, and so does plan when it is not replaced", SWITCHES_PRIMARY, async (name) => {
  const host = await testHost(name, {
    models: ["scripted", "builders", "planners"],
    hostConfig: name === "standalone" ? {} : { default_agent: "build" },
    config: {
      sisyphus_agent: { replace_plan: false },
      agents: { build: { model: "local/builders" }, plan: { model: "local/planners" } },
    },
  });
  for (const [agent, model] of Object.entries({ build: "builders", plan: "planners" })) {
    const isDefault = agent === "build" && name !== "standalone";
    const request = (await host.run({}, isDefault ? {} : { agent })).sent("main", 0);
    expect(request.model).toBe(model);
    expect(request.system).not.toContain("You are Sisyphus");
  }
});
