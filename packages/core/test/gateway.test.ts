import { expect, test, vi } from "vitest";
import * as z from "zod";
import { defineTool } from "../src/index.ts";
import { composed, session } from "./composed.ts";

const access = { callId: "1", signal: new AbortController().signal, permit: async () => {} };
const shout = defineTool({
  name: "shout",
  description: "Upper case.",
  input: z.object({ words: z.string() }),
  run: async ({ words }) => ({ text: words.toUpperCase() }),
});

async function withShout(other = {}) {
  const load = vi.fn(async () => [shout]);
  const { hooks } = await composed([{ rareTools: { names: [{ tool: "shout" }], load } }, other]);
  return { hooks, load, use: (input) => hooks.runTool("use_tool", input, session, access) };
}

test("a rare tool costs its name, and loads once, on first use", async () => {
  const { hooks, load, use } = await withShout();
  expect(hooks.tools.map(({ name }) => name)).toEqual(["use_tool"]);
  expect(await hooks.instructions(session)).toBe("use_tool names: shout");
  expect(load).not.toHaveBeenCalled();
  expect((await use({ name: "shout" })).text).toContain('"words"');
  expect((await use({ name: "shout", arguments: { words: "a" } })).text).toBe("A");
  expect((await use({ name: "shout", arguments: '{"words":"b"}' })).text).toBe("B");
  expect(load).toHaveBeenCalledOnce();
});

test("wrong arguments bring the schema, and a wrong name the choices", async () => {
  const { use } = await withShout();
  expect(await use({ name: "shout", arguments: {} })).toMatchObject({
    failed: true,
    text: expect.stringMatching(/Arguments: .*words/),
  });
  expect((await use({ name: "whisper", arguments: {} })).text).toContain("Choose from: shout");
});

test("guards see the inner name, and the gateway goes with its last tool", async () => {
  const { hooks, use } = await withShout({ hidesTool: ({ tool }) => tool === "shout" });
  expect(hooks.offers({ tool: "use_tool" }, session)).toBe(false);
  expect((await use({ name: "shout", arguments: { words: "a" } })).text).toContain("cannot use shout");
  expect((await use({ name: "shout" })).failed).toBe(true);
});

test("guards judge a rewritten call", async () => {
  const beforeTool = vi.fn();
  const { use } = await withShout({ rewriteCall: () => ({ words: "other" }), beforeTool });
  expect((await use({ name: "shout", arguments: { words: "a" } })).text).toBe("OTHER");
  expect(beforeTool.mock.calls[0][0].input).toEqual({ words: "other" });
});
