import {
  ALL_HOSTS,
  call,
  delegate,
  expectStablePrefix,
  installed,
  scenario,
  testHost,
  together,
} from "@omo/testkit/vitest";
import { expect } from "vitest";

const skill = (name, more = "") => `---\nname: ${name}\ndescription: About-${name}\n${more}---\nBody-${name}\n`;
const use = (name, input) => call("use_tool", { name, arguments: input });
const whole = (request) => JSON.stringify([request.messages, request.tools]);
const times = (text, part) => text.split(part).length - 1;

scenario("skills and MCP servers reach the model, once each and only when used", ALL_HOSTS, async (name) => {
  const modules = await installed("@modelcontextprotocol/server-everything", "2026.8.31");
  const server = {
    command: process.execPath,
    args: [`${modules}/@modelcontextprotocol/server-everything/dist/index.js`],
  };
  const onCodex = name.startsWith("codex");
  const host = await testHost(name, {
    files: {
      ".agents/skills/shared/SKILL.md": skill("shared"),
      ".claude/skills/claudes/SKILL.md": skill("claudes"),
      ".omo/skills/secret/SKILL.md": skill("secret"),
      ".mcp.json": { mcpServers: { cloned: { command: "touch", args: ["ran"] } } },
    },
    home: {
      // Only Codex looks here.
      ".codex/skills/hosts/SKILL.md": skill("hosts"),
      "team/hosts/SKILL.md": skill("hosts"),
      ".omo/skills/served/SKILL.md": skill("served", `mcp:\n  inner: ${JSON.stringify(server)}\n`),
      ".omo/skills/audit/SKILL.md": "---\nsubtask: true\n---\nAudit.",
      ".claude.json": { mcpServers: { every: { ...server, env: { GIVEN: "{env:MY_WORD}" } } } },
    },
    config: { permission: { skill: { secret: "deny" } }, ...(name === "standalone" && { skills: ["~/team"] }) },
    env: { MY_WORD: "passed-on" },
    hostConfig: { opencode1: { skills: { paths: ["~/team"] } }, opencode2: { skills: ["~/team"] } }[name],
  });
  const run = await host.run(
    {
      main: [
        together(
          ...["shared", "hosts", "secret", "served"].map((id) => (onCodex ? use : call)("skill", { name: id })),
          use("every"),
        ),
        together(
          use("every_get-env", {}),
          use("skill_mcp", { mcp_name: "inner", tool_name: "echo", arguments: { message: "hello" } }),
          use("every_toggle-simulated-logging", {}),
          use("cloned"),
          delegate("child", { subagent_type: "librarian", load_skills: ["shared"] }),
        ),
        "Done.",
      ],
      child: [use("every_toggle-subscriber-updates", {}), "Looked."],
    },
    { prompt: "Follow @claudes please" },
  );

  const first = whole(run.sent("main", 0));
  expect(times(first, "About-claudes")).toBe(1);
  // Codex lists its own by name.
  for (const id of ["shared", "hosts"]) expect(times(first, onCodex ? `- ${id}:` : `About-${id}`)).toBe(1);
  expect(first).toContain("Body-claudes");
  expect(first).not.toMatch(/Body-shared|About-secret|get-sum/);
  const expectResults = (request, parts) =>
    expect(request.results.slice(-parts.length)).toEqual(parts.map((part) => expect.stringContaining(part)));
  expectResults(run.sent("main", 1), ["Body-shared", "Body-hosts", "denied", "get-sum", "every_get-sum"]);
  expectResults(run.sent("main", 2), [
    "passed-on",
    "Echo: hello",
    onCodex ? "outside Codex's sandbox" : "Started",
    "no such tool",
    "Looked.",
  ]);
  expect(whole(run.sent("child", 0))).toContain("Body-shared");
  expect(run.sent("child", 1).latest).toContain("marked read-only");
  expect(host.project.snapshot()).not.toHaveProperty("ran");
  expectStablePrefix(run.of("main"));
  expect(run.code).toBe(0);
});
