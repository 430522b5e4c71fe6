// The commands load it lazily, and compiling it would count against the first test.
import "@omo/harness";
import { testFolder } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { runCli } from "../src/index.ts";

async function context(args, config = {}) {
  const home = testFolder({ ".omo/omo.jsonc": JSON.stringify(config) }).root;
  const pieces = [{ kind: "file", name: "AGENTS.md", text: "one two <|endoftext|>" }];
  const firstRequest = async () => ({ pieces, notCounted: ["the host's tools"] });
  const lines = [];
  const print = (text) => lines.push(text);
  const terminal = { cwd: testFolder().root, home, env: {}, print, warn: print };
  const code = await runCli(["context", ...args], { id: "native", name: "omo", version: "0", firstRequest }, terminal);
  return { code, text: lines.join("\n") };
}

test("context counts each piece, follows the settings, and says what it cannot see", async () => {
  const { text } = await context([]);
  expect(text).toMatch(/\d+ {2}tool +delegate_task +disabled_tools\n/);
  expect(text).toMatch(/ 9 {2}file +AGENTS\.md\n/);
  expect(text).toContain("Not counted:\n- the host's tools");

  const config = {
    disabled_tools: ["delegate_task"],
    agents: { mine: { description: "Mine", prompt: "one two three" } },
  };
  const { pieces, total } = JSON.parse((await context(["--json", "--agent", "mine"], config)).text);
  expect(pieces[0]).toMatchObject({ kind: "prompt", name: "mine", setting: "agents.mine.prompt" });
  expect(pieces.map(({ name }) => name)).not.toContain("delegate_task");
  expect(total).toBe(pieces.reduce((sum, { tokens }) => sum + tokens, 0));
  expect(await context(["--agent", "nobody"])).toEqual({ code: 1, text: expect.stringContaining("sisyphus") });
});
