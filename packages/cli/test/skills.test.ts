// The commands load it lazily, and compiling it would count against the first test.
import "@omo/harness";
import { testFolder } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { runCli } from "../src/index.ts";

test("skills list, mcp list, trust and doctor show what is there, and run none of it", async () => {
  const touch = { command: "touch", args: ["ran"], env: { API_KEY: "hunter22" } };
  const project = testFolder({
    ".npmrc": "",
    ".mcp.json": { db: touch },
    ".omo/skills/s/SKILL.md": "---\nname: Shown\ndescription: Does it\n---\nNow !`touch ran`",
    ".omo/skills/s/mcp.json": { inner: touch },
  });
  const home = testFolder({
    ".claude.json": { mcpServers: { mine: { command: "bunx", args: ["touch", "ran"] } } },
    ".omo/omo.jsonc": {
      disabled_mcps: ["grep_app", "contxt7"],
      disabled_skills: ["playwright", "git-mastr"],
      skills: { disable: ["frontnd"], s: { model: "haiku" }, relase: { model: "haiku" } },
    },
  });
  async function cli(...argv) {
    const out = [];
    const print = (text) => out.push(text);
    await runCli(
      argv,
      { id: "native", name: "omo", version: "0" },
      { cwd: project.root, home: home.root, env: {}, print, warn: print },
    );
    expect(out.join()).not.toContain("hunter22");
    return out.join("\n");
  }
  const servers = async (...flags) => JSON.parse(await cli("mcp", "list", "--json", ...flags));

  expect(JSON.parse(await cli("skills", "list", "--json"))).toMatchObject([
    { id: "frontend-ui-ux" },
    { id: "git-master", source: "built-in" },
    { id: "s", name: "Shown", description: "Does it", source: project.path(".omo/skills/s/SKILL.md") },
  ]);
  expect(await servers()).toContainEqual({
    name: "db",
    transport: "stdio",
    trusted: false,
    source: project.path(".mcp.json"),
  });
  expect(await cli("doctor")).toMatch(/"frontnd".*"frontend".*"relase".*git-mastr.*git-master.*contxt7.*context7/s);
  expect((await cli("trust", "--yes")).match(/touch ran/g)).toHaveLength(4);
  expect((await servers("--skills")).map(({ name, trusted }) => trusted && name)).toEqual([
    "websearch",
    "context7",
    "mine",
    "db",
    "inner",
  ]);
  expect(project.snapshot()).not.toHaveProperty("ran");
});
