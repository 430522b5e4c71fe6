import { childSession } from "@omo/core";
import { expect, test } from "vitest";
import { conversation } from "./conversation.ts";

const OPEN = [
  ["write it", "completed"],
  ["test it", "pending"],
];

test("open todos resume the agent, unless the hook is off", async () => {
  const { stop, todos } = await conversation();
  todos(...OPEN);
  expect(await stop()).toMatch(/1 open on your todo list:\n- test it\n/);
  todos(["test it", "cancelled"]);
  expect(await stop()).toBeUndefined();
  const off = await conversation({ disabled_hooks: ["todo-continuation-enforcer"] });
  off.todos(...OPEN);
  expect(await off.stop()).toBeUndefined();
});

test.each(["prometheus", "plan", "oracle"])("%s is never resumed", async (agent) => {
  const { stop, todos, session } = await conversation();
  todos(...OPEN);
  expect(await stop("", { ...session, agent })).toBeUndefined();
});

test("a child is not resumed for its todos", async () => {
  const { stop, harness, session } = await conversation();
  const child = childSession(session, { id: "kid", agent: "general" });
  harness.emit({ type: "todos", todos: [{ content: "x", status: "pending" }] }, child);
  expect(await stop("", child)).toBeUndefined();
});

test("a hard error resumes nothing, and gets one notice", async () => {
  const { todos, harness, session, host } = await conversation();
  todos(...OPEN);
  const ending = { why: "error", error: { status: 400, message: "bad request" } };
  expect([await harness.onStop(ending, session), await harness.onStop(ending, session)]).toEqual([
    undefined,
    undefined,
  ]);
  expect(host.notices).toEqual([expect.stringContaining("Paused the todo list")]);
});

test("a question waits for its answer, if anyone is there to give one", async () => {
  const { stop, todos, host, type, harness, session } = await conversation();
  todos(...OPEN);
  expect(await stop("**Shall I drop the table?**")).toBeUndefined();
  await type("No.");
  harness.emit({ type: "asking" }, session);
  expect(await stop()).toBeUndefined();
  expect(host.notices).toEqual(Array(2).fill("Paused the todo list for your answer."));
  const unattended = await conversation({}, { host: { attended: () => false } });
  unattended.todos(...OPEN);
  expect(await unattended.stop("Shall I drop the table?")).toContain("approves nothing");
});

test("endless progress meets a cap", async () => {
  const { stop, todos, host } = await conversation();
  let rounds = 0;
  do todos([`step ${rounds++}`, "pending"]);
  while (await stop());
  expect([rounds, host.notices]).toEqual([101, [expect.stringContaining("after 100 rounds")]]);
});

test.each([
  ["ulw fix it", 1],
  ["Fix it. ULTRAWORK. ulw!", 1],
  ["(ulw) fix it", 1],
  ["use ulw-plan", 0],
  ["see src/ulw.ts and ulw.md and C:\\ulw", 0],
  ["rename `ulw`\n```\nultrawork\n```", 0],
  ["rename ``ulw``\n~~~\nultrawork\n~~~\nin ?mode=ulw", 0],
  ["````\n```\nulw\n````", 0],
  ["the bulwark, ulw_mode, ulwé", 0],
  ["/ulw-loop ulw go", 1],
])("%j adds ultrawork %i times", async (typed, times) => {
  const { type } = await conversation({ ralph_loop: { enabled: true } });
  const { text, note } = await type(typed);
  expect(`${text}${note}`.split("asked for ultrawork").length - 1).toBe(times);
});

test("ultrawork does not tell a planner to build, and can be disabled", async () => {
  const { note } = await (await conversation()).type("/agent prometheus ulw plan it");
  expect(note).toContain("2. Plan.");
  expect(note).not.toContain("Finish");
  const off = await conversation({ disabled_hooks: ["keyword-detector"] });
  expect((await off.type("ulw fix it")).note).toBeUndefined();
});

test.each([
  [{ id: "local/scripted", variants: ["low", "high"] }, [], { variant: "high" }],
  [{ id: "local/scripted" }, [], { reasoningEffort: "high" }],
  [{ id: "local/claude-x" }, [], { thinking: { type: "enabled", budgetTokens: 16_000 } }],
  [{ id: "local/scripted", reasons: false }, [], {}],
  [{ id: "local/scripted" }, ["think-mode"], {}],
])("think hard on %j with %j disabled", async (model, disabled_hooks, settings) => {
  const { type, harness, session } = await conversation({ disabled_hooks }, { host: { models: async () => [model] } });
  session.model = model.id;
  await type("Think hard about this.");
  expect((await harness.beforeRequest(session)).settings).toEqual(settings);
  await type("Now rename `ultrathink`.");
  expect((await harness.beforeRequest(session)).settings).toEqual({});
});

test("/init-deep takes its flags, and plain-text commands can be disabled", async () => {
  const { type } = await conversation();
  expect((await type("/init-deep")).text).toMatch(/at most 3 folders deep[\s\S]*update it/);
  expect((await type("/init-deep --create-new --max-depth=1 in French")).text).toMatch(
    /at most 1 folders[\s\S]*anew[\s\S]*in French$/,
  );
  for (const config of [{ disabled_hooks: ["auto-slash-command"] }, { disabled_commands: ["init-deep"] }]) {
    expect((await (await conversation(config)).type("/init-deep")).text).toBe("/init-deep");
  }
});

test("an agent that has used its maxSteps is not resumed without tools", async () => {
  const { stop, todos, harness, session, host, type } = await conversation({ agents: { sisyphus: { maxSteps: 1 } } });
  todos(...OPEN);
  await harness.beforeRequest(session);
  expect(await stop()).toBeUndefined();
  expect(host.notices).toEqual([expect.stringContaining("maxSteps")]);
  await type("Go on.");
  expect(await stop()).toBeDefined();
});

test.each([
  [{ tools: ["read", "grep", "todowrite"] }, false],
  [{ permission: { edit: "deny", bash: "deny" } }, false],
  [{ tools: ["read", "todowrite", "task"] }, true],
  [{ permission: { edit: "deny" } }, true],
])("the user's agent with %j is resumed: %s", async (audit, isResumed) => {
  const { stop, todos, session } = await conversation({ agents: { audit: { description: "Audits", ...audit } } });
  todos(...OPEN);
  expect(Boolean(await stop("", { ...session, agent: "audit" }))).toBe(isResumed);
});
