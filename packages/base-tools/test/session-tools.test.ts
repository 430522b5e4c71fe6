import { childSession } from "@omo/core";
import { testFolder } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { withTools } from "./tools.ts";

test("only what the host lacks and can carry is offered", async () => {
  const { hooks } = await withTools({ host: { lacks: ["todowrite", "question"] } });
  expect(hooks.tools.map(({ name }) => name)).toEqual(["todowrite"]);
});

test("open todos are announced again on a resume, and finished ones leave no file", async () => {
  const home = testFolder();
  const lists = [];
  const features = [{ name: "spy", onEvent: (event) => event.type === "todos" && lists.push(event.todos) }];
  const todos = [{ content: "Test", status: "pending" }];
  expect((await (await withTools({ home, features })).call("todowrite", { todos })).text).toBe("1 of 1 open.");

  const { hooks, session, call } = await withTools({ home, features });
  hooks.emit({ type: "opened", resumed: true }, session);
  expect(lists).toEqual([todos, todos]);
  await call("todowrite", { todos: [{ content: "Test", status: "completed" }] });
  expect(home.snapshot()).toEqual({});
});

test("a question reaches the user, and a child is not offered it", async () => {
  const { call, hooks, session } = await withTools({ host: { question: async (_, { options }) => options[1] } });
  expect((await call("question", { question: "Which?", options: ["A", "B"] })).text).toBe("B");
  expect((await call("question", { question: "Which?" })).text).toMatch(/^No answer/);
  expect(hooks.offers({ tool: "question" }, childSession(session, { id: "kid", agent: "explore" }))).toBe(false);
});
