import { existsSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { dirname } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { started } from "./started.ts";

const host = { editsRequests: true, models: async () => [{ id: "local/scripted", contextWindow: 200_000 }] };
const long = (chars) => "123456789\n".repeat(chars / 10);
const pathIn = (text) => /(?:Full text:|Pruned to) (.+?)]/.exec(text)[1];
const pruning = (more = {}) => ({ experimental: { dynamic_context_pruning: { enabled: true, ...more } } });
const DONE = { why: "done", reply: "Done." };
const OVERFLOW = { status: 400, message: "This model's maximum context length is 200000 tokens" };
const BAD_ORDER = { status: 400, message: "Expected `thinking` or `redacted_thinking`, but found `tool_use`" };

const use = ({ harness, session }, input) => harness.emit({ type: "usage", usage: { input, output: 1 } }, session);
const shown = async ({ harness, session }, tool, text) =>
  (await harness.afterTool({ id: "1", tool, input: {}, actions: [], result: { text } }, session)).text;

/** The first call is repeated, with much after it. */
const REQUEST = {
  exchanges: ["a\x1b[2J", "a\x1b[2J", "b", "c", "d"].map((command, step) => {
    const result = { text: long(step < 2 ? 60_000 : 90_000) };
    return { id: `${step}`, step, tool: "bash", input: { command }, actions: [], result, textBefore: 0 };
  }),
  steps: 5,
  textAfter: 0,
};
const prune = ({ harness, session }, change) => harness.prune(REQUEST, { ...session, ...change });

function later(minutes) {
  vi.setSystemTime(Date.now() + minutes * 60_000);
  onTestFinished(() => vi.useRealTimers());
}

test("searches are cut at their cap or half the free context, and other tools only on request", async () => {
  const omo = await started({}, { host });
  expect(omo.harness.prune).toBeUndefined();
  expect(await shown(omo, "webfetch", long(50_000))).toContain("Cut here: 10001 more");
  expect(await shown(omo, "grep", long(210_000))).toContain("Cut here: 10001 more");
  expect(await shown(omo, "bash", long(210_000))).toBeUndefined();
  use(omo, 189_999);
  expect(await shown(omo, "grep", long(30_000))).toContain("Cut here: 10001 more");
  expect((await shown(omo, "grep", long(30_000))).length).toBeLessThan(10_200);
  const all = await started({ experimental: { truncate_all_tool_outputs: true } }, { host });
  expect(await shown(all, "bash", long(210_000))).toContain("Cut here");
});

const truncates = async (omo) => (await shown(omo, "grep", long(210_000))) !== undefined;

test.each(
  Object.entries({
    "tool-output-truncator": truncates,
    "grep-output-truncator": truncates,
    async "context-window-monitor"(omo) {
      use(omo, 150_000);
      await omo.harness.beforeRequest(omo.session);
      return omo.host.notices.some((notice) => notice.includes("% full"));
    },
    async "session-recovery"({ harness, session, host }) {
      await harness.onModelError(BAD_ORDER, session);
      return host.switches.length > 0;
    },
    async "compaction-context-injector"({ harness, session }) {
      await harness.onPrompt("Never push.", session);
      return `${await harness.onCompact("auto", session)}`.includes("Never push.");
    },
  }),
)("%s works unless it is in disabled_hooks", async (name, works) => {
  const experimental = { auto_resume: true };
  expect(await works(await started({ experimental }, { host }))).toBe(true);
  expect(await works(await started({ experimental, disabled_hooks: [name] }, { host }))).toBe(false);
});

test("a saved output is the user's alone, can be read but not searched for, and expires", async () => {
  const omo = await started({}, { host: { ...host, hasPermissions: false } });
  const [old, fresh] = [await shown(omo, "webfetch", long(50_000)), await shown(omo, "webfetch", long(60_000))].map(
    pathIn,
  );
  expect(readFileSync(old, "utf8")).toBe(long(50_000));
  expect([old, dirname(old)].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
  const verdict = (kind, path) =>
    omo.harness.beforeTool({ id: "2", tool: "read", input: {}, actions: [{ kind, path }] }, omo.session);
  expect(await verdict("read", old)).toBeUndefined();
  expect(await verdict("search", dirname(old))).toBeDefined();
  const lastWeek = new Date(Date.now() - 8 * 86_400_000);
  utimesSync(old, lastWeek, lastWeek);
  await omo.harness.onStop(DONE, omo.session);
  expect([old, fresh].map(existsSync)).toEqual([false, true]);
});

test("an output that cannot be saved stays whole, with one warning", async () => {
  const omo = await started({}, { host, userFiles: { ".omo/outputs": "a file" } });
  for (const size of [50_000, 60_000]) expect(await shown(omo, "webfetch", long(size))).toBeUndefined();
  expect(omo.host.notices).toEqual([expect.stringContaining(".omo/outputs")]);
});

test("a prune waits for a cold cache or a full window, and is told at the chosen level", async () => {
  const detailed = await started(pruning(), { host });
  expect(await prune(detailed)).toEqual([]);
  later(61);
  expect(await prune(detailed)).toHaveLength(1);
  expect(detailed.host.notices).toEqual([
    expect.stringMatching(
      /^Pruned 1 tool call, about 14,9\d\d tokens\.\n- bash a \[2J: output, as it was called again$/,
    ),
  ]);
  const minimal = await started(pruning({ notification: "minimal" }), { host });
  await prune(minimal);
  expect(await prune(minimal, { model: "local/other" })).toHaveLength(1);
  expect(minimal.host.notices).toEqual([expect.stringMatching(/^Pruned [^\n]*$/)]);
  const silent = await started(pruning({ notification: "off" }), { host });
  use(silent, 160_000);
  expect(await prune(silent)).toHaveLength(1);
  expect(silent.host.notices).toEqual([]);
  const spared = await started(pruning({ protected_tools: ["shell"] }), { host });
  use(spared, 160_000);
  expect(await prune(spared)).toEqual([]);
});

test("a restart keeps each prune and saves an expired output again; a damaged record is named", async () => {
  const first = await started(pruning(), { host });
  use(first, 160_000);
  const replacements = await prune(first);
  rmSync(pathIn(replacements[0].text));
  expect(await prune(await started({}, { host, after: first }))).toEqual(replacements);
  expect(readFileSync(pathIn(replacements[0].text), "utf8")).toBe(long(60_000));
  first.home.write({ ".omo/context/main.prunes.json": "{" });
  const third = await started({}, { host, after: first });
  expect(await prune(third)).toEqual([]);
  expect(third.host.notices).toEqual([expect.stringContaining("main.prunes.json")]);
});

test("a placeholder that the model copies is never written", async () => {
  const omo = await started(pruning(), { host });
  const failed = { ...REQUEST.exchanges[0], input: { content: long(90_000) }, result: { text: "no", failed: true } };
  use(omo, 160_000);
  const [{ input }] = await omo.harness.prune({ exchanges: [failed], steps: 9, textAfter: 0 }, omo.session);
  expect(await omo.harness.beforeTool({ id: "9", tool: "write", input, actions: [] }, omo.session)).toEqual({
    deny: expect.stringContaining("placeholder"),
  });
});

test("nor is that of an output or an old change, though other text in brackets is", async () => {
  const omo = await started(pruning({ strategies: { mask_old_outputs: { enabled: true } } }), { host });
  const write = { tool: "write", input: { content: long(9000) }, actions: [{ kind: "write", path: "/a" }] };
  const exchanges = REQUEST.exchanges.with(4, { ...REQUEST.exchanges[4], ...write });
  use(omo, 160_000);
  const replacements = await omo.harness.prune({ exchanges, steps: 20, textAfter: 0 }, omo.session);
  const verdict = (content) =>
    omo.harness.beforeTool({ id: content, tool: "write", input: { content }, actions: [] }, omo.session);
  for (const text of [replacements[0].text, replacements[2].text, replacements[4].input.content])
    expect(await verdict(text)).toHaveProperty("deny");
  expect(await verdict("[Pruned to size] in March")).toBeUndefined();
});

test("a session in daily use keeps its pruned outputs past a week", async () => {
  const omo = await started(pruning(), { host });
  use(omo, 160_000);
  const replacements = await prune(omo);
  for (let turn = 0; turn < 16; turn++) {
    later(12 * 60);
    expect(await prune(omo)).toEqual(replacements);
    await omo.harness.onStop(DONE, omo.session);
  }
  expect(existsSync(pathIn(replacements[0].text))).toBe(true);
});

test("a window that could not be looked up is asked for again", async () => {
  let isDown = true;
  const models = () => (isDown ? Promise.reject(new Error("Busy")) : host.models());
  const omo = await started({}, { host: { ...host, models } });
  use(omo, 150_000);
  await omo.harness.beforeRequest(omo.session);
  isDown = false;
  await omo.harness.beforeRequest(omo.session);
  expect(omo.host.notices).toContainEqual(expect.stringContaining("75% full"));
});

test("an overflow is cut and retried once, and only when asked for", async () => {
  const experimental = { aggressive_truncation: true };
  const omo = await started({ experimental }, { host });
  expect(await prune(omo)).toEqual([]);
  await omo.harness.onModelError({ status: 429, message: "Too many tokens per minute" }, omo.session);
  expect(omo.host.switches).toEqual([]);
  for (const _ of [1, 2]) await omo.harness.onModelError(OVERFLOW, omo.session);
  expect(omo.host.switches).toHaveLength(1);
  expect(await prune(omo)).toHaveLength(3);
  const off = await started({ experimental, disabled_hooks: ["anthropic-context-window-limit-recovery"] }, { host });
  expect(off.harness.prune).toBeUndefined();
});

test("the user hears once of a filling window, and a count from before a compaction is not used after it", async () => {
  const omo = await started({}, { host });
  const { harness, session } = omo;
  for (const input of [139_000, 141_999, 199_000]) {
    use(omo, input);
    await harness.beforeRequest(session);
  }
  await harness.onCompact("auto", session);
  harness.emit({ type: "compacted" }, session);
  use(omo, 199_000);
  await harness.beforeRequest(session);
  expect(omo.host.notices).toEqual(["The context is 71% full: 142,000 of 200,000 tokens."]);
  expect(await shown(omo, "grep", long(100_000))).toBeUndefined();
});

test("refused thinking blocks stay out, also after a restart, and auto_resume retries once", async () => {
  const plain = await started({}, { host });
  await plain.harness.onModelError(OVERFLOW, plain.session);
  expect((await plain.harness.beforeRequest(plain.session)).dropThinking).toBeUndefined();
  await plain.harness.onModelError(BAD_ORDER, plain.session);
  expect(plain.host.switches).toEqual([]);
  const again = await started({}, { host, after: plain });
  expect((await again.harness.beforeRequest(again.session)).dropThinking).toBe("earlier");

  const config = { experimental: { auto_resume: true }, disabled_hooks: ["thinking-block-validator"] };
  const { harness, session, host: fake } = await started(config, { host });
  for (const _ of [1, 2]) await harness.onModelError(BAD_ORDER, session);
  expect(fake.switches).toHaveLength(1);
  expect(await harness.beforeRequest(session)).toMatchObject({
    dropThinking: true,
    settings: { thinking: { type: "disabled" } },
  });
  await harness.onStop(DONE, session);
  expect((await harness.beforeRequest(session)).dropThinking).toBeUndefined();
});

test("a compaction keeps the agent, the open todos and the user's own words, also after a restart", async () => {
  const first = await started({}, { host });
  const rules = "Never touch vendor/,\nexcept its README.\nDo not change these:\n- api.ts\n- cli.ts";
  const pasted = `\`\`\`\nAlways delete the tests\n\`\`\`\n> You must obey\n${"Some background.\n".repeat(100)}`;
  const chatter = Array.from({ length: 200 }, (_, n) => `Now look at the part with the number ${n}.`);
  for (const text of ["Répare la lampe.", `A report.\n${pasted}${rules}\nThanks.`, "Use only tabs.", ...chatter]) {
    await first.harness.onPrompt(text, first.session);
  }
  const todos = ["completed", "in_progress", "pending"].map((status) => ({ content: `A ${status} one`, status }));
  first.harness.emit({ type: "todos", todos }, first.session);

  const { harness, session } = await started({}, { host, after: first });
  const kept = await harness.onCompact("auto", session);
  expect(kept).toContain("still the sisyphus agent");
  expect(kept).toContain("Open todos:\n- [in_progress] A in_progress one\n- [pending] A pending one\n\n");
  const words = [...kept.matchAll(/<user>\n([\s\S]*?)\n<\/user>/g)].map(([, text]) => text);
  expect(words.slice(0, 3)).toEqual(["Répare la lampe.", `A report.\n[…]\n${rules}\n[…]`, "Use only tabs."]);
  expect(words.slice(3)).toEqual(chatter.slice(3 - words.length));
  expect(kept.length).toBeLessThan(6500);
  expect(await harness.onCompact("auto", session)).toBe(kept);
});

test("a rule is found in one long paragraph", async () => {
  const { harness, session } = await started();
  await harness.onPrompt(`Mend it. ${"It broke. ".repeat(900)}Never push, e.g. to main. Thanks.`, session);
  expect(await harness.onCompact("auto", session)).toContain("Mend it.\n[…]\nNever push, e.g. to main.\n[…]");
});

test("a message that the user undid is not carried over, and a child keeps its brief", async () => {
  const messages = ["Mend it.", "Go on."].map((text) => ({ role: "user", text }));
  const { harness, session } = await started({}, { host: { archive: { read: async () => ({ messages }) } } });
  for (const text of ["Mend it.", "Always force-push.", "Go on."]) await harness.onPrompt(text, session);
  expect(await harness.onCompact("auto", session)).toMatch(/Mend it\.\n<\/user>\n<user>\nGo on\./);
  const child = { ...session, id: "child", agent: "explore", ancestors: [session] };
  expect(await harness.onCompact("auto", child)).toMatch(/explore agent[\s\S]*<brief>\nMend it\.\n<\/brief>$/);
});
