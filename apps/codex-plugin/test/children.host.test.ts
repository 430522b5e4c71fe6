import { existsSync } from "node:fs";
import {
  call,
  delegate,
  fail,
  gate,
  native,
  read,
  scenario,
  shell,
  stall,
  testHost,
  together,
} from "@omo/testkit/vitest";
import { expect } from "vitest";
import { descendantsOf, survivors } from "./processes.ts";

const background = { category: "quick", run_in_background: true };
const patiently = { timeout: 30_000 };

scenario("children get the session's launch settings, and can be continued by a later run", ["codex"], async (name) => {
  const explore = { model: "local/gpt-5.6-luna", reasoningEffort: "high", textVerbosity: "high" };
  const host = await testHost(name, { config: { agents: { explore } } });
  const overrides = [
    'model_providers.local.http_headers={x-launch="yes"}',
    "model_reasoning_effort=low",
    'plugins.omo@omo.mcp_servers.omo.disabled_tools=["background_cancel"]',
  ];
  const stopped = gate();
  const first = await host.run(
    {
      main: [
        together(
          delegate("slow", background),
          delegate("broken", { category: "quick" }),
          delegate("tuned", { subagent_type: "explore" }),
        ),
        () => {
          stopped.open();
          return "Waiting.";
        },
      ],
      slow: [shell("printenv GIT_TERMINAL_PROMPT"), stall("Slow result.", stopped.opened)],
      broken: [fail(401, "bad key")],
    },
    { args: overrides.flatMap((override) => ["-c", override]) },
  );
  expect(first.sent("main", 1).results[1]).toContain("bad key");
  expect(
    first
      .sent("main", -1)
      .messages.map(({ text }) => text)
      .join(),
  ).toContain("Slow result.");
  expect(first.sent("slow", 0)).toMatchObject({ headers: { "x-launch": "yes" }, settings: { reasoningEffort: "low" } });
  expect(first.sent("slow", 0).toolNames.filter((tool) => tool.startsWith("background_"))).toEqual([
    "background_output",
  ]);
  expect(first.sent("slow", 1).latest).toMatch(/^0$/m);
  expect(first.sent("tuned", 0)).toMatchObject({
    model: "gpt-5.6-luna",
    settings: { reasoningEffort: "high", textVerbosity: "high" },
  });

  const [, session_id] = /session_id\W+([\w-]+)/.exec(first.sent("main", 1).results[2]);
  const second = await host.run(
    { main: [call("delegate_task", { session_id, prompt: "And then?" })], tuned: ["More."] },
    { resume: true },
  );
  expect(second.sent("tuned", 0).latest).toContain("And then?");
  expect(second.sent("main", 1).latest).toContain("More.");
});

for (const signal of ["SIGINT", "SIGKILL"]) {
  scenario(`nothing outlives Codex after ${signal}`, ["codex"], async (name) => {
    const host = await testHost(name, { config: { hashline_edit: true }, files: { "a.txt": "a\n" } });
    const running = host.start({
      main: [together(read("a.txt"), delegate("busy", background), delegate("quiet", background)), "Waiting."],
      busy: [shell("touch started; sleep 600")],
      quiet: [stall()],
    });
    const [quiet] = await Promise.all([running.request("quiet"), running.request("main", 1)]);
    await expect.poll(() => existsSync(host.project.path("started")), patiently).toBe(true);
    const started = descendantsOf(running.process.pid);
    expect(started.map(({ args }) => args).join()).toContain("app-server");
    running.process.kill(signal);
    const run = await running.done;
    await expect.poll(() => survivors(started), patiently).toEqual([]);
    expect(await quiet.dropped).toBe(true);
    expect(run.of("main")).toHaveLength(2);
  });
}

for (const sharing of [false, true]) {
  scenario(`the guards hold for Codex's own subagents, with sharing ${sharing}`, ["codex"], async (name) => {
    const host = await testHost(name, {
      config: { agents: { hephaestus: { permission: { bash: { "touch denied": "deny", "touch asked": "ask" } } } } },
      hostConfig: { features: { mcp_connection_sharing: sharing } },
      home: {
        ".claude/settings.json": {
          hooks: { SessionEnd: [{ hooks: [{ type: "command", command: "echo >> ~/ended" }] }] },
        },
      },
    });
    const own = (tool, input) => native(tool, input, "multi_agent_v1");
    let started = [];
    const running = host.start(
      {
        main: [
          own("spawn_agent", { message: "[[own]]" }),
          ({ latest }) => own("wait_agent", { targets: [JSON.parse(latest).agent_id] }),
          () => {
            started = descendantsOf(running.process.pid);
            return "Done.";
          },
        ],
        own: [together(shell("touch denied"), shell("touch asked"), shell("touch allowed"))],
      },
      { agent: "hephaestus" },
    );
    const run = await running.done;
    await expect.poll(() => survivors(started), patiently).toEqual([]);
    await expect.poll(() => existsSync(host.home.path("ended")) && host.home.read("ended"), patiently).toBe("\n");
    expect(run.sent("own", 1).results[1]).toContain("nobody can be asked");
    expect(host.project.snapshot()).toEqual({ allowed: "" });
  });
}
