import {
  ALL_HOSTS,
  countTokens,
  delegate,
  edit,
  expectStablePrefix,
  grep,
  read,
  scenario,
  shell,
  TOKEN_BUDGETS,
  testHost,
  together,
  write,
} from "@omo/testkit/vitest";
import { expect } from "vitest";

const READ_ONLY = ["explore", "librarian", "oracle", "metis", "momus", "multimodal-looker"];
const CATEGORIES = [
  ...["visual-engineering", "ultrabrain", "deep", "artistry"],
  ...["quick", "unspecified-low", "unspecified-high", "writing"],
];

/** Where Codex itself looks for its catalogue of plugins, which no setting stops. */
const CODEX_CATALOGUE = /^((api\.)?github|chatgpt)\.com:443$/;

async function bareTokens(name) {
  if (name === "standalone") return 0;
  const bare = await testHost(name, { bare: true });
  return (await countTokens((await bare.run({})).sent("main", 0))).total;
}

scenario(
  "with no config, omo keeps its token budget and a stable prefix, and stays offline",
  ALL_HOSTS,
  async (name) => {
    const host = await testHost(name, { files: { "a.txt": "alpha\nbeta\n" } });
    const first = await host.run({
      main: [
        together("Looking.", read("a.txt"), shell("echo sum-$((40+2))")),
        edit("a.txt", "beta", "gamma"),
        write("b.txt", "new\n"),
        grep("gam+a"),
        delegate("child", { subagent_type: "explore" }),
        "All done.",
      ],
    });
    const second = await host.run({ main: [read("b.txt"), "Still done."] }, { prompt: "And now?", resume: true });

    expect(first.sent("main", 1).results).toEqual([expect.stringContaining("beta"), expect.stringContaining("sum-42")]);
    expect(first.sent("main", 4).latest).toContain("gamma");
    expect(host.project.snapshot()).toEqual({ "a.txt": "alpha\ngamma\n", "b.txt": "new\n" });
    expect(second).toMatchObject({ code: 0, stdout: expect.stringContaining("Still done.") });
    expectStablePrefix([...first.of("main"), ...second.of("main")]);
    expect(host.model.refused.filter((to) => !(name.startsWith("codex") && CODEX_CATALOGUE.test(to)))).toEqual([]);

    const opening = first.sent("main", 0);
    expect(opening.toolNames).toContain("delegate_task");
    expect((await countTokens(opening)).total - (await bareTokens(name))).toBeLessThanOrEqual(TOKEN_BUDGETS[name]);
  },
);

scenario("one model runs every subagent and category, and delegation has an end", ALL_HOSTS, async (name) => {
  const host = await testHost(name, { config: { agents: { relay: { description: "Hands work on" } } } });
  const relay = { subagent_type: "relay" };
  const targets = [
    ...READ_ONLY.map((agent) => delegate(`member:${agent}`, { subagent_type: agent })),
    ...CATEGORIES.map((category) => delegate(`member:${category}`, { category })),
  ];
  const run = await host.run({
    main: [together(...targets), together(delegate("depth1", relay), delegate("scout", { subagent_type: "explore" }))],
    member: ({ conversation }) => `Report of ${conversation}.`,
    scout: [delegate("spawned", { subagent_type: "explore" })],
    depth1: [delegate("depth2", relay)],
    depth2: [delegate("depth3", relay)],
    depth3: [delegate("depth4", relay)],
  });

  expect(run.sent("main", 1).results).toEqual(
    [...READ_ONLY, ...CATEGORIES].map((member) => expect.stringContaining(`Report of member:${member}.`)),
  );
  expect(new Set(run.requests.map(({ model }) => model))).toEqual(new Set([run.sent("main", 0).model]));
  for (const agent of READ_ONLY) expect(run.sent(`member:${agent}`, 0).toolNames).not.toContain("delegate_task");
  expect(run.of("scout")).toHaveLength(2);
  expect(run.of("depth3")).toHaveLength(2);
  expect([...run.of("spawned"), ...run.of("depth4")]).toEqual([]);
  expect(run.code).toBe(0);
});
