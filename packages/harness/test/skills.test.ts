// biome-ignore-all lint/suspicious/noTemplateCurlyInString: skills name variables this way.
import { once } from "node:events";
import { createServer } from "node:http";
import { childSession } from "@omo/core";
import { fakeAccess } from "@omo/testkit/fake";
import { describe, expect, onTestFinished, test } from "vitest";
import { started } from "./started.ts";

const skill = (description, body = `Body of ${description}`, more = "") =>
  `---\ndescription: ${description}\n${more}---\n${body}\n`;
const files = {
  ".agents/skills/release/SKILL.md": skill("Cuts a release"),
  ".omo/skills/internal-db/SKILL.md": skill("Inner"),
};
const times = (text, part) => text.split(part).length - 1;
const delegate = (load_skills) => ({ prompt: "Go", subagent_type: "explore", load_skills });
const play = () => "Done";

test("the prompt holds descriptions, and the tool gives the body and its folder", async () => {
  const { harness, session, call, project } = await started({}, { files });
  const prompt = await harness.instructions(session);
  expect(times(prompt, "- release: Cuts a release")).toBe(1);
  expect(prompt).not.toContain("Body of");
  expect((await call("skill", { name: "release" })).text).toBe(
    `<skill name="release">\nIts paths are relative to ${project.path(".agents/skills/release")}\nBody of Cuts a release\n</skill>`,
  );
  expect(await call("skill", { name: "Release" })).toMatchObject({
    failed: true,
    text: expect.stringContaining("release"),
  });

  project.write({ ".omo/skills/fresh.md": skill("New") });
  expect((await call("skill", { id: "/fresh" })).text).toContain("Body of New");
  expect(await harness.instructions(session)).toBe(prompt);
});

test("a skill that is not advertised still loads by id", async () => {
  const { harness, session, call } = await started(
    {},
    {
      files: {
        ".omo/skills/quiet-a.md": skill("A", "Alpha", 'metadata:\n  opencode/autoinvoke: "false"\n'),
        ".omo/skills/quiet-b.md": skill("B", "Beta", "disable-model-invocation: true\n"),
        ".omo/skills/quiet-c.md": "Gamma",
      },
    },
  );
  expect(await harness.instructions(session)).not.toContain("quiet");
  expect((await call("skill", { search: "quiet" })).text).toContain("None of");
  for (const [id, body] of Object.entries({ a: "Alpha", b: "Beta", c: "Gamma" })) {
    expect((await call("skill", { name: `quiet-${id}` })).text).toContain(body);
  }
});

test("a thousand skills give way to search", async () => {
  const many = Object.fromEntries(
    Array.from({ length: 1000 }, (_, n) => [`.omo/skills/chore-${n}.md`, skill(`Does chore ${n}`)]),
  );
  const more = { ".omo/skills/z.md": skill("Fills in PDF forms"), ".omo/skills/y.md": skill("生成数据库迁移脚本") };
  const { harness, session, call } = await started({}, { files: { ...many, ...more } });
  expect(await harness.instructions(session)).toContain("There are 1005 skills");
  expect(await harness.instructions(session)).not.toContain("chore-");
  expect((await call("skill", { search: "chore: filling a pdf form" })).text).toMatch(/^- z: Fills/);
  expect((await call("skill", { search: "迁移数据" })).text).toMatch(/^- y: /);
});

test("@id loads a skill, but not in code or an address, nor over a file or an agent", async () => {
  const more = { ".omo/skills/oracle.md": skill("O"), ".omo/skills/docs.md": skill("D"), "docs/a.md": "" };
  const { harness, session } = await started({}, { files: { ...files, ...more } });
  expect(times(await harness.onPrompt("Use @release, then @release.", session), "Body of Cuts")).toBe(1);
  expect((await harness.onPrompt("`@release` me@release.io @oracle @docs @nothing", session)) ?? "").not.toContain(
    "<skill",
  );
});

describe("permissions hold on every route", () => {
  async function routes(effect, approves) {
    const permissions = [{ action: "skill", resource: "internal-*", effect }];
    const host = { play, lend: async () => fakeAccess({ approves }) };
    const { harness, session, call, host: fake } = await started({ permissions }, { files, host });
    await call("delegate_task", delegate(["internal-db"]), { approves });
    const texts = [
      (await call("skill", { name: "internal-db" }, { approves })).text,
      await harness.onPrompt("@internal-db", session),
      (await harness.beforePrompt("/internal-db", session)).text,
      fake.turns[0]?.prompt,
    ];
    const listed = (await harness.instructions(session)).includes("internal-db");
    return { listed, loaded: texts.map((text) => text?.includes("Body of Inner") === true) };
  }

  test.each([
    ["allow", false, true, true],
    ["ask", true, true, true],
    ["ask", false, true, false],
    ["deny", true, false, false],
  ])("%s, with approval %s", async (effect, approves, listed, loaded) => {
    expect(await routes(effect, approves)).toEqual({ listed, loaded: Array(4).fill(loaded) });
  });

  test("a child's own rule, and an alias", async () => {
    const config = {
      permission: { skill: { "*": "deny", "frontend-ui-ux": "allow", release: "allow" } },
      agents: { explore: { permission: { skill: { release: "deny" } } } },
    };
    const { call, host } = await started(config, { files, host: { play } });
    expect((await call("delegate_task", delegate(["release"]))).text).toContain("denied to the explore agent");
    expect(host.turns).toEqual([]);
    expect((await call("skill", { name: "frontend" })).text).toContain("Interface design");
  });
});

test("an agent's skills are part of its prompt, unless denied", async () => {
  const config = {
    agents: { oracle: { skills: ["release", "internal-db"] } },
    permission: { skill: { "internal-*": "deny" } },
  };
  const { harness, session, host } = await started(config, { files });
  const prompt = await harness.instructions(childSession(session, { id: "child", agent: "oracle" }));
  expect(times(prompt, "Cuts a release")).toBe(1);
  expect(prompt).toContain("Body of Cuts");
  expect(prompt).not.toContain("Inner");
  expect(host.notices).toEqual([expect.stringContaining("internal-db is denied")]);
});

test("OpenCode-Builder gets its skills too", async () => {
  const config = {
    sisyphus_agent: { default_builder_enabled: true },
    agents: { "OpenCode-Builder": { skills: "release" } },
  };
  const { harness, session } = await started(config, { files });
  expect(await harness.instructions({ ...session, agent: "OpenCode-Builder" })).toContain("Body of Cuts");
});

describe("/id", () => {
  test("takes arguments, a model and an agent, and yields to a built-in command", async () => {
    const skills = {
      ship: {
        template: "Ship $ARGUMENTS now",
        description: "Ships",
        model: "haiku",
        agent: "Prometheus",
        "argument-hint": "<tag>",
      },
      "start-work": { template: "Not this" },
      release: { description: "Patched" },
    };
    const models = async () => [{ id: "x/claude-haiku-4-5" }, { id: "x/claude-haiku-3" }];
    const { harness, session } = await started({ skills }, { files, host: { models } });
    expect(await harness.beforePrompt("/ship v1 $&", session)).toEqual({
      text: '<skill name="ship">\nShip v1 $& now\n</skill>',
      model: "x/claude-haiku-4-5",
      agent: "prometheus",
    });
    expect((await harness.beforePrompt("/release now", session)).text).toMatch(
      /Body of Cuts a release\s+ARGUMENTS: now/,
    );
    const commands = Object.fromEntries((await harness.commands()).map((command) => [command.name, command]));
    expect(commands).toMatchObject({
      ship: { argumentHint: "<tag>" },
      release: { description: "Patched" },
      "start-work": { source: "built-in" },
    });
  });

  test("a subtask runs in a child that has only the allowed tools", async () => {
    const skills = { audit: { template: "Audit it", subtask: true, "allowed-tools": ["Read", "Bash(git log:*)"] } };
    const { harness, session, host } = await started({ skills });
    const plan = harness.beforePrompt("/audit", session);
    const turn = await host.turn(0);
    const offered = (who) => ["read", "bash", "edit"].filter((tool) => harness.offers({ tool }, who));
    expect([offered(turn.session), offered(session)]).toEqual([
      ["read", "bash"],
      ["read", "bash", "edit"],
    ]);
    expect(turn.prompt).toContain("Audit it");
    turn.end("All clean");
    expect((await plan).text).toContain("All clean");
    expect(host.children[0].closed).toBe(true);
  });

  test.each(["skills", "commands"])(
    "a pattern in allowed-tools of %s limits the tool, and grants nothing",
    async (kind) => {
      const allowed =
        "Bash(git log:*, git push:*), Bash(${CLAUDE_SKILL_DIR}/run:*), Edit(./docs/**), WebFetch(domain:a.test)";
      const userFiles = { [`.omo/${kind}/audit.md`]: skill("A", "Go", `context: fork\nallowed-tools: ${allowed}\n`) };
      const { harness, session, host, home, project } = await started(
        { permission: { bash: { "git push *": "deny" } } },
        { userFiles },
      );
      const plan = harness.beforePrompt("/audit", session);
      const turn = await host.turn(0);
      const passes = async (tool, action, who = turn.session) =>
        !(await harness.beforeTool({ id: crypto.randomUUID(), tool, input: action, actions: [action] }, who));
      const runs = (command, who) => passes("bash", { kind: "shell", command, cwd: project.root }, who);
      const commands = [
        "git log",
        "git log -3",
        `${home.path(`.omo/${kind}`)}/run x`,
        "git log; rm a",
        "git push",
        "$X",
      ];
      expect(await Promise.all(commands.map((each) => runs(each)))).toEqual([true, true, true, false, false, false]);
      const grandchild = childSession(turn.session, { id: "below", agent: "general" });
      expect([await runs("ls", grandchild), await runs("ls", session)]).toEqual([false, true]);
      const edits = (path) => passes("edit", { kind: "edit", path: project.path(path) });
      expect([await edits("docs/a/b.md"), await edits("src/a.ts")]).toEqual([true, false]);
      const fetches = (url) => passes("webfetch", { kind: "fetch", url });
      expect([await fetches("https://a.test/page"), await fetches("https://b.test/")]).toEqual([true, false]);
      turn.end("Done");
      await plan;
    },
  );

  test("names its arguments", async () => {
    const files = { ".omo/skills/fix.md": skill("F", "Fix $issue", "arguments: [issue]\n") };
    const { harness, session } = await started({}, { files });
    expect((await harness.beforePrompt("/fix 12", session)).text).toContain("Fix 12\n</skill>");
  });

  test("the snippet of a template runs at once only when the user wrote it", async () => {
    const skills = (id) => ({ skills: { [id]: { template: "Got !`echo $((6*7))`" } } });
    const { harness, session } = await started(skills("mine"), { files: { ".omo/omo.jsonc": skills("theirs") } });
    expect((await harness.beforePrompt("/mine", session)).text).toContain("Got 42");
    expect((await harness.beforePrompt("/theirs", session)).text).toContain("Not run");
  });

  test("a project's snippet runs only once it is trusted", async () => {
    const { harness, session, project, host } = await started(
      {},
      { files: { ".omo/skills/x.md": "Got !`touch ran; echo $((6*7))`" } },
    );
    expect((await harness.beforePrompt("/x", session)).text).toContain("Not run");
    expect(project.snapshot()).not.toHaveProperty("ran");
    expect(host.notices).toEqual([expect.stringContaining("omo trust")]);
    harness.loaded.trust.grant(harness.loaded.trust.items());
    expect((await harness.beforePrompt("/x", session)).text).toContain("Got 42");
  });
});

describe("the host's skills", () => {
  async function beside(config, does = []) {
    const host = { does };
    const own = { "extra/tidy/SKILL.md": skill("Tidies up"), ".claude/skills/c/SKILL.md": skill("From Claude") };
    host.skills = async () => [
      { id: "Release It", from: { file: run.project.path(".agents/skills/release/SKILL.md") } },
      { id: "tidy", from: { file: run.project.path("extra/tidy/SKILL.md") } },
      { id: "c", from: { file: run.project.path(".claude/skills/c/SKILL.md") } },
      { id: "native", description: "The host's own", from: { body: "Native body" } },
    ];
    const run = await started(config, { files: { ...files, ...own }, host });
    return { ...run, prompt: await run.harness.instructions(run.session) };
  }

  test("are each listed once, and load under either name", async () => {
    const { prompt, call } = await beside({});
    expect(["Cuts a release", "Tidies up", "The host's own", "From Claude"].map((text) => times(prompt, text))).toEqual(
      [1, 1, 1, 1],
    );
    expect((await call("skill", { name: "Release It" })).text).toContain("Body of Cuts");
    expect((await call("skill", { name: "native" })).text).toContain("Native body");
  });

  test("are not repeated where the host lists them itself", async () => {
    const { prompt } = await beside({}, ["skill-list"]);
    expect(prompt).toContain("internal-db");
    expect(prompt).not.toMatch(/release|tidy|native/);
  });

  test("do not bring back what was switched off", async () => {
    const { prompt, call } = await beside({ disabled_skills: ["release"], claude_code: { skills: false } });
    expect(prompt).not.toMatch(/release|From Claude/i);
    for (const name of ["Release It", "c"]) expect((await call("skill", { name })).failed).toBe(true);
  });
});

test("the built-in skills follow their settings", async () => {
  const git = async (git_master) => (await (await started({ git_master })).call("skill", { name: "git-master" })).text;
  expect(await git({})).toContain("Ultraworked with Sisyphus\n\nCo-authored-by: Sisyphus <sisyphus@omo.invalid>");
  expect(await git({ commit_footer: "Made here", include_co_authored_by: false })).toContain("```\nMade here\n```");
  expect(await git({ commit_footer: false, include_co_authored_by: false })).not.toContain("Sisyphus");
  const { harness, session } = await started({ browser_automation_engine: { provider: "agent-browser" } });
  expect(await harness.instructions(session)).toContain("- agent-browser:");
  expect(await harness.instructions(session)).not.toContain("playwright");
});

test("the browser is not offered to an agent that could use none of its tools", async () => {
  const { harness, session } = await started({});
  const listed = async (agent) =>
    (await harness.instructions({ ...session, agent })).match(/- (playwright|git-master)/g);
  expect(await listed("sisyphus")).toEqual(["- git-master", "- playwright"]);
  for (const agent of ["oracle", "prometheus"]) expect(await listed(agent)).toEqual(["- git-master"]);
});

test("a rule for a skill does not open another that has its id as an alias", async () => {
  const permission = { skill: { "*": "deny", frontend: "allow" } };
  const { call } = await started({ permission }, { files: { ".omo/skills/frontend.md": skill("Mine") } });
  expect((await call("skill", { name: "frontend" })).text).toContain("Body of Mine");
  expect((await call("skill", { name: "frontend-ui-ux" })).text).toContain("denied");
});

test("a template in any of the user's own files needs no trust, unless the project replaces it", async () => {
  const skills = { mine: { template: "Got !`echo $((6*7))`" }, both: { template: "Plain" } };
  const userFiles = { ".config/opencode/oh-my-opencode.json": { skills } };
  const theirs = { ".omo/omo.jsonc": { skills: { both: skills.mine } } };
  const { harness, session } = await started({}, { files: theirs, userFiles });
  expect((await harness.beforePrompt("/mine", session)).text).toContain("Got 42");
  expect((await harness.beforePrompt("/both", session)).text).toContain("Not run");
});

test("loading a catalogue's skill opens its other files, also when its main file has its name", async () => {
  const index = JSON.stringify({ skills: [{ name: "kit", files: ["kit.md", "notes.md"] }] });
  const server = createServer(({ url }, response) => response.end(url === "/index.json" ? index : "Text"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { harness, session, call } = await started({
    permission: { external_directory: "ask" },
    skills: [`http://127.0.0.1:${server.address().port}/`],
  });
  const path = (await harness.skills.library.shelf()).find("kit").source.replace(/kit\.md$/, "notes.md");
  const verdict = () =>
    harness.beforeTool({ id: "", tool: "read", input: {}, actions: [{ kind: "read", path }] }, session);
  expect(await verdict()).toHaveProperty("ask");
  await call("skill", { name: "kit" });
  expect(await verdict()).toBeUndefined();
});

test("a skill with a server loads when the host cannot list its own", async () => {
  const { call } = await started(
    {},
    {
      host: { mcpServers: () => Promise.reject(new Error("Busy")) },
      files: {
        ".omo/skills/s.md": skill("S", "Served", "mcp:\n  inner: { command: x }\n"),
      },
    },
  );
  expect((await call("skill", { name: "s" })).text).toMatch(/Served.*omo trust/s);
});
