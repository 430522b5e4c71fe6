import { expect, test, vi } from "vitest";
import * as z from "zod";
import { defineTool, patchActions } from "../src/index.ts";
import { composed, session } from "./composed.ts";

const call = { id: "1", tool: "bash", input: {}, actions: [] };
const fail = () => {
  throw new Error("boom");
};
const change = { path: "/p/a", diff: "+x" };
const save = defineTool({
  name: "save",
  description: "Saves",
  input: z.object({ path: z.string(), also: z.string().optional() }),
  replaces: ["edit"],
  actions: ({ path }) => [{ kind: "edit", path }],
  async run({ path, also }, { permit }) {
    await permit([{ kind: "edit", path: also ?? path }], change);
    return { text: "saved" };
  },
});

test("a denial beats a question, and a guard that throws denies", async () => {
  const asks = { beforeTool: () => ({ ask: "sure?" }) };
  const verdict = async (...features) => (await composed(features)).hooks.beforeTool(call, session);
  expect(await verdict(asks)).toEqual({ ask: "sure?" });
  expect(await verdict(asks, { beforeTool: () => ({ deny: "no" }) })).toEqual({ deny: "no" });
  expect(await verdict(asks, { beforeTool: fail })).toEqual({ deny: expect.stringContaining("boom") });
});

test("any other failing feature is reported once and skipped", async () => {
  const { hooks, notices } = await composed([{ instructions: fail }, { instructions: () => "kept" }]);
  await hooks.instructions(session);
  expect([await hooks.instructions(session), notices]).toEqual(["kept", ["feature-0 failed: boom"]]);
});

test("each feature sees the result as the one before left it", async () => {
  const append = (suffix) => ({ afterTool: ({ result }) => ({ text: result.text + suffix, note: suffix }) });
  const { hooks } = await composed([append("b"), append("c")]);
  expect(await hooks.afterTool({ ...call, result: { text: "a" } }, session)).toEqual({ text: "abc", note: "b\n\nc" });
});

test("a tool replaces the host's only where it is offered, and a hidden tool is refused", async () => {
  const hidesTool = ({ tool }, { agent }) => tool === "save" && agent === "reader";
  const { hooks } = await composed([{ tools: [save], hidesTool }]);
  const reader = { ...session, agent: "reader" };
  expect([hooks.offers({ tool: "edit" }, session), hooks.offers({ tool: "edit" }, reader)]).toEqual([false, true]);
  expect(await hooks.runTool("save", { path: "/p/a" }, reader, {})).toMatchObject({
    failed: true,
    text: expect.stringContaining("cannot use"),
  });
});

test("a question about an edit is asked once, with the diff", async () => {
  const { hooks } = await composed([{ tools: [save], beforeTool: () => ({ ask: "sure?" }) }]);
  const permit = vi.fn();
  expect((await hooks.runTool("save", { path: "/p/a" }, session, { permit })).text).toBe("saved");
  expect(permit.mock.calls).toEqual([[[{ kind: "edit", path: "/p/a" }], { change, question: { ask: "sure?" } }]]);
});

test("guards also judge what a tool did not declare", async () => {
  const beforeTool = ({ actions }) => (actions.some(({ path }) => path === "/secret") ? { deny: "no" } : undefined);
  const { hooks } = await composed([{ tools: [save], beforeTool }]);
  const result = await hooks.runTool("save", { path: "/p/a", also: "/secret" }, session, { permit() {} });
  expect(result).toEqual({ text: "no", failed: true });
});

test("bad arguments are answered with what was expected", async () => {
  const { hooks } = await composed([{ tools: [save] }]);
  expect((await hooks.runTool("save", { path: 1 }, session, {})).text).toMatch(/save:\n.*expected string.*\n.*path/);
});

test("a patch names every file it touches, with any line ending", () => {
  const lines = [
    "*** Add File: a b",
    "+*** Add File: text",
    "*** Update File: ../c",
    "*** Move to: d",
    " *** Delete File: /e",
  ];
  expect(patchActions(lines.join("\r\n"), "/p")).toEqual([
    { kind: "write", path: "/p/a b" },
    { kind: "edit", path: "/c" },
    { kind: "write", path: "/p/d" },
    { kind: "edit", path: "/e" },
  ]);
});
