import { call, delegate, scenario, shell, testHost, together, write } from "@omo/testkit/vitest";
import { expect } from "vitest";

const HOSTS = ["opencode1", "opencode2", "codex", "standalone"];
const agent = (fields, prompt) => `---\n${fields}\n---\n${prompt}\n`;
const appends = (name, text) => ({ agents: { [name]: { prompt_append: text } } });
const whole = ({ body }) => JSON.stringify(body);

scenario("agents come from every layer and kind of file", HOSTS, async (name) => {
  const block = { codex: "[codex]", standalone: "[native]" }[name] ?? "[opencode]";
  const host = await testHost(name, {
    env: { OMO_PROFILE: "work" },
    config: {
      disabled_skills: ["git-mastr"],
      sisyphus_agent: { default_builder_enabled: true },
      agents: {
        oracle: { prompt_append: "user-base", skills: ["git-master"] },
        "OpenCode-Builder": { prompt_append: "builder-extra" },
      },
      [block]: { agents: { oracle: { prompt_append: "user-block" }, metis: { prompt_append: "user-block" } } },
      profiles: { work: { [block]: appends("momus", "profile-block") }, other: appends("metis", "other-profile") },
    },
    home: {
      ".config/opencode/agents/theirs.md": agent("description: Theirs\nmode: subagent", "From OpenCode's folder."),
      ".claude/plugins/installed_plugins.json": { plugins: { "kit@m": [{ installPath: "kit" }] } },
      ".claude/kit/agents/helper.md": agent("name: helper\ndescription: Helps\nmodel: inherit", "From a plugin."),
    },
    files: {
      ".omo/omo.jsonc": {
        agents: {
          oracle: { prompt_append: "project-base" },
          momus: { prompt_append: "project-base" },
          overlaid: { prompt: "From omo's file." },
        },
      },
      ".omo/agents/writer/AGENT.md": agent("mode: sub\ntools: [read, write, glob]", "From omo's folder."),
      "prompt.md": "From a file.",
      "opencode.json": {
        agent: {
          filed: { description: "Filed", prompt: "file://./prompt.md" },
          overlaid: { description: "Overlaid", prompt: "From the host's file." },
        },
      },
    },
  });
  const expected = {
    oracle: /project-base.*# Git|# Git.*project-base/s,
    metis: /user-block/,
    momus: /profile-block/,
    theirs: /From OpenCode's folder\./,
    "kit:helper": /From a plugin\./,
    writer: /From omo's folder\./,
    filed: /From a file\./,
    overlaid: /From omo's file\./,
  };
  const look = { file_path: "prompt.md", goal: "[[looker]]" };
  const names = Object.keys(expected);
  const run = await host.run(
    {
      main: [
        together(
          ...names.map((subagent_type, at) =>
            delegate(`${subagent_type === "writer" ? "writer" : "child"}:${at}`, { subagent_type }),
          ),
          name === "codex" ? call("use_tool", { name: "look_at", arguments: look }) : call("look_at", look),
        ),
      ],
      writer: [together(write("new.txt", "new\n"), shell("touch by-shell"))],
      looker: ["A picture of a file."],
    },
    { prompt: "Ask @Oracle." },
  );
  expect(whole(run.sent("main", 0))).toContain("The user asked for oracle");
  for (const [at, key] of names.entries()) {
    const { system } = run.sent(`${key === "writer" ? "writer" : "child"}:${at}`, 0);
    expect.soft(system, key).toMatch(expected[key]);
  }
  expect.soft(run.sent("main", 1).results.at(-1)).toContain("A picture of a file.");
  expect.soft(Object.keys(host.project.snapshot()).filter((file) => /new|shell/.test(file))).toEqual(["new.txt"]);
  expect.soft(run.stdout + run.stderr).toMatch(/git-mastr.*Did you mean/);

  // `plan` leads although the picker has prometheus in its place, and each switch keeps the history.
  const switchTo = (next) => (name === "codex" ? `$omo:${next} Go on.` : `/agent ${next} Go on.`);
  const planned = await host.run({ main: [write("planned.txt", "no\n")] }, { prompt: switchTo("plan"), resume: true });
  expect.soft(whole(planned.sent("main", 0))).toContain("Ask @Oracle.");
  expect.soft(host.project.snapshot()).not.toHaveProperty(["planned.txt"]);
  const built = await host.run({}, { prompt: switchTo("OpenCode-Builder"), resume: true });
  expect.soft(whole(built.sent("main", 0))).toContain("builder-extra");
});
