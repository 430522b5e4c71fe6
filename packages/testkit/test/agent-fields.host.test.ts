import { delegate, read, scenario, testHost, together, write } from "@omo/testkit/vitest";
import { expect } from "vitest";

const FILES = { "a.txt": "alpha\n" };
const WITH_SAMPLING = ["opencode1", "opencode2", "standalone"];

/** Gives each set of fields to an agent and to a category, runs them all, and checks each one's first request. */
async function expectOnTheWire(name, { cases, lead, ...options }) {
  const presets = Object.fromEntries(
    Object.entries(cases).map(([key, { model, fields }]) => [key, { model: `local/${model}`, ...fields }]),
  );
  const keys = Object.keys(cases);
  const agents = {
    ...presets,
    heir: { category: keys[0] },
    ...(lead && { sisyphus: presets[lead] }),
    scribe: {
      description: "Copies manuscripts",
      mode: "subagent",
      prompt: "You are the scribe.",
      prompt_append: "Write in ink.",
      tools: { delegate_task: false },
      permission: { edit: "deny" },
      maxSteps: 3,
    },
    chief: { description: "Only for the user", mode: "primary" },
  };
  const chores = { description: "sweeping up", prompt_append: "Mind the corners.", tools: { delegate_task: false } };
  const models = [...new Set(["scripted", ...Object.values(cases).map(({ model }) => model)])];
  const config = { agents, categories: { ...presets, chores } };
  const host = await testHost(name, { files: FILES, models, config, ...options });
  const run = await host.run({
    main: [
      together(
        ...keys.map((key) => delegate(`agent:${key}`, { subagent_type: key })),
        ...keys.map((key) => delegate(`category:${key}`, { category: key })),
        delegate("heir", { subagent_type: "heir" }),
        delegate("scribe", { subagent_type: "scribe" }),
        delegate("chores", { category: "chores" }),
        delegate("chief", { subagent_type: "chief" }),
      ),
    ],
    scribe: [
      write("b.txt", "new\n"),
      read("a.txt"),
      ({ latest }) => (latest.includes("step limit") ? "Out of steps." : read("a.txt")),
    ],
  });

  const expected = [
    ...keys.flatMap((key) => [`agent:${key}`, `category:${key}`].map((conversation) => [conversation, cases[key]])),
    ["heir", cases[keys[0]]],
    ...(lead ? [["main", cases[lead]]] : []),
  ];
  for (const [conversation, { model, fields, sent = fields, absent = [] }] of expected) {
    const request = run.sent(conversation, 0);
    expect.soft(request, conversation).toHaveProperty("model", model);
    expect.soft(request.settings, conversation).toMatchObject(sent);
    for (const setting of absent) expect.soft(request.settings, conversation).not.toHaveProperty(setting);
  }

  const roster = JSON.stringify([run.sent("main", 0).system, run.sent("main", 0).tools]);
  expect(roster).toContain("Copies manuscripts");
  expect(roster).toContain("sweeping up");
  expect(roster).not.toContain("Only for the user");
  expect(run.of("chief")).toEqual([]);

  expect(run.sent("scribe", 0).system).toMatch(/^You are the scribe\..*Write in ink\./s);
  expect(run.sent("chores", 0).system).toContain("Mind the corners.");
  for (const child of ["scribe", "chores"]) expect(run.sent(child, 0).toolNames).not.toContain("delegate_task");
  expect(run.sent("heir", 0).toolNames).toContain("delegate_task");
  expect(host.project.snapshot()).toEqual(FILES);
  expect(run.sent("scribe", 1).latest).not.toContain("step limit");
  // Codex cannot change a request, so there the limit comes as the refusal of the last step's call.
  expect(run.sent("scribe", name === "codex" ? 3 : 2).latest).toContain("step limit");
  return run;
}

const SAMPLING = { temperature: 0.35, top_p: 0.8, maxTokens: 1234 };
const OPENAI = {
  sampled: { model: "gpt-4.1", fields: SAMPLING },
  effort: { model: "gpt-5.2", fields: { reasoningEffort: "high", textVerbosity: "high", maxTokens: 4321 } },
  varied: { model: "gpt-5.2", fields: { variant: "low" }, sent: { reasoningEffort: "low" } },
};
const ANTHROPIC = {
  // Claude takes temperature or top_p, and neither while it thinks.
  sampled: {
    model: "claude-haiku-4-5",
    fields: SAMPLING,
    sent: { temperature: 0.35, maxTokens: 1234 },
    absent: ["top_p"],
  },
  nucleus: { model: "claude-haiku-4-5", fields: { top_p: 0.8 }, absent: ["temperature"] },
  thinker: {
    model: "claude-sonnet-4-5",
    fields: { thinking: { type: "enabled", budgetTokens: 3000 }, maxTokens: 9000, temperature: 0.35 },
    sent: { thinking: { type: "enabled", budgetTokens: 3000 }, maxTokens: 9000 },
    absent: ["temperature"],
  },
  varied: { model: "claude-sonnet-4-5", fields: { variant: "high" }, sent: { thinking: { type: "enabled" } } },
};

scenario("agents' and categories' fields reach OpenAI's Responses API", WITH_SAMPLING, async (name) => {
  const run = await expectOnTheWire(name, { format: "responses", cases: OPENAI, lead: "effort" });
  expect(run.sent("scribe", 2).body.tool_choice === "none" || run.sent("scribe", 2).tools.length === 0).toBe(true);
});

scenario("agents' and categories' fields reach OpenAI's chat completions", WITH_SAMPLING, async (name) => {
  await expectOnTheWire(name, { format: "chat", cases: OPENAI, lead: "sampled" });
});

scenario("agents' and categories' fields reach Anthropic's API", WITH_SAMPLING, async (name) => {
  await expectOnTheWire(name, { format: "anthropic", cases: ANTHROPIC, lead: "thinker" });
});

// Codex sends no sampling settings and no limit on tokens, and keeps the user's model for the primary agent.
scenario("the fields that Codex can carry reach the wire", ["codex"], async (name) => {
  const cases = {
    effort: { model: "gpt-5.5", fields: { reasoningEffort: "high", textVerbosity: "high" } },
    varied: { model: "gpt-6.3-astra", fields: { variant: "low" }, sent: { reasoningEffort: "low" } },
  };
  await expectOnTheWire(name, { cases, models: ["gpt-5.5"] });
});
