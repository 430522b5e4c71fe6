import { fakeHarness } from "@omo/testkit/fake";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CACHE_READ, CACHE_WRITE, createPruner, truncate } from "../src/index.ts";
import { change, idle, long, other, outgoing, prunedOf, read, shelved } from "./conversation.ts";

const COLD = { cold: true };

test("a repeated call keeps its newest successful output, whatever the order of its keys", () => {
  const grep = (input, failed) => other("grep", input, long("hit"), failed);
  const calls = [
    grep({ a: 1, b: { c: 2, d: 3 } }),
    grep({ b: { d: 3, c: 2 }, a: 1 }),
    grep({ a: "1" }),
    grep({ a: 1 }),
  ];
  expect(prunedOf([...calls, grep({ a: 1 }, true), ...idle(3)])).toEqual(["0 repeated"]);
  expect(prunedOf([...calls, ...idle(3)], { deduplicate: false })).toEqual([]);
});

test("a test run from before a fix can be fetched back", () => {
  const { pruner, fetch } = shelved();
  const calls = [other("bash", { c: "test" }, long("FAIL"), true), other("bash", { c: "test" }, "ok"), ...idle(3)];
  expect(fetch(pruner.pass(outgoing(calls), COLD).replacements[0].text)).toBe(long("FAIL"));
});

test("a write goes only after a later, whole, successful read of its file", () => {
  const after = (first, second, options) => prunedOf([first, second, ...idle(3)], options);
  const write = change("write", "/a");
  expect(after(write, read("/a"))).toEqual(["0 read-back"]);
  expect(after(write, read("/a"), { supersedeWrites: false })).toEqual([]);
  expect(after(change("edit", "/a"), read("/a"))).toEqual([]);
  const cut = truncate(long("x"), 500, () => "/saved");
  const partial = read("/a", "x", { whole: false });
  const failed = read("/a", "", { result: { text: "no", failed: true } });
  for (const later of [read("/b"), partial, read("/a", cut), failed, read("/a", "x", { step: 0 })]) {
    expect(after(write, later)).toEqual([]);
  }
  const aggressive = { supersedeWrites: "aggressive" };
  expect(after(change("edit", "/a"), partial, aggressive)).toEqual(["0 read-back"]);
  const two = change("edit", "/a", undefined, { actions: ["/a", "/b"].map((path) => ({ kind: "edit", path })) });
  expect(after(two, partial, aggressive)).toEqual([]);
});

test("what a later call showed or replaced whole goes, and can be fetched back", () => {
  const part = read("/a", long("part"), { input: { path: "/a", offset: 9 }, whole: false });
  const edit = change("edit", "/a");
  const write = change("write", "/a", long("new"));
  const pruned = (calls, options) => prunedOf([...calls, ...idle(3)], options);
  expect(pruned([part, read("/a")])).toEqual(["0 old"]);
  expect(pruned([part, read("/a")], { deduplicate: false })).toEqual([]);
  expect(pruned([part, edit, write, write])).toEqual(["0 old", "1 old-change", "2 old-change"]);
  expect(pruned([part, edit, write, write], { supersedeWrites: false })).toEqual([]);

  const diagnostics = { ...part, tool: "lsp_diagnostics" };
  const failed = { ...write, result: { text: "Denied.", failed: true } };
  const move = { ...write, actions: [{ kind: "edit", path: "/b" }, ...write.actions] };
  for (const calls of [
    [read("/a"), part],
    [read("/a"), edit],
    [read("/a"), failed],
    [read("/a"), move],
    [read("/a"), { ...write, step: 0 }],
    [read("/b"), write],
    [diagnostics, write],
    [move, write],
  ]) {
    expect(pruned(calls)).toEqual([]);
  }

  const { pruner, fetch } = shelved();
  const [output, { input }] = pruner.pass(outgoing([part, edit, write, ...idle(3)]), COLD).replacements;
  expect([fetch(output.text), JSON.parse(fetch(input.content))]).toEqual([long("part"), edit.input]);
});

test("a failed call loses its long arguments after five turns, and keeps its shape and its error", () => {
  const path = `/${"deep/".repeat(40)}a`;
  const input = { path, edits: [{ op: "replace", at: "1#ab", lines: long("line").split("\n") }] };
  const failed = other("hashline_edit", input, long("stale"), true);
  expect(prunedOf([failed, ...idle(4)])).toEqual([]);
  expect(shelved().pruner.pass(outgoing([failed, ...idle(5)]), COLD).replacements).toEqual([
    { id: "0", input: { path, edits: [{ op: "replace", at: "1#ab", lines: [expect.stringContaining("Pruned")] }] } },
  ]);
});

test("masking takes the text of an old change too, which can be fetched back", () => {
  const { pruner, fetch } = shelved({ maskAfter: 3 });
  const write = change("write", "/a");
  const [{ input }] = pruner.pass(outgoing([write, ...idle(3)]), COLD).replacements;
  expect(input.path).toBe("/a");
  expect(JSON.parse(fetch(input.content))).toEqual(write.input);
});

test("recent turns, protected tools and images are left alone", () => {
  const mask = { maskAfter: 1 };
  const reads = ["/a", "/b", "/c", "/d"].map((path) => read(path));
  expect(prunedOf(reads, mask)).toEqual(["0 old"]);
  expect(prunedOf(reads, { ...mask, protectedTurns: 0 })).toEqual(["0 old", "1 old", "2 old"]);
  const calls = [
    { ...other("delegate_task", {}), like: "task" },
    other("background_output", {}),
    other("use_tool", { name: "lsp_rename", arguments: {} }),
    other("skill", {}),
    other("question", {}),
    read("/shot.png", undefined, { hasMedia: true }),
    read("/a"),
    ...idle(3),
  ];
  expect(prunedOf(calls, mask)).toEqual(["6 old"]);
  expect(prunedOf(calls, { ...mask, protectedTools: ["Read"] })).toEqual(["0 old", "1 old", "2 old"]);
});

test.each([
  '<guide from="AGENTS.md">\nUse tabs.\n</guide>',
  "<background-task>\nbg_1 ended\n\nwith this.\n</background-task>",
  "[omo] A hint.",
  "<system-reminder>\nThe host's own.\n</system-reminder>",
])("a note outlasts masking and cutting: %s", (note) => {
  const { pruner, fetch, save } = shelved({ maskAfter: 3 });
  const text = `${long("body")}\n\n${note}`;
  const masked = pruner.pass(outgoing([read("/a", text), ...idle(3)]), COLD).replacements[0].text;
  for (const short of [masked, truncate(text, 100, save)]) {
    expect(short.endsWith(`]\n\n${note}`)).toBe(true);
    expect(fetch(short)).toBe(long("body"));
  }
});

test("so does any feature's note, however it begins", async () => {
  const { hooks, session } = await fakeHarness([
    { name: "hook", afterTool: () => ({ note: "Lint failed." }), prune: () => [] },
  ]);
  const { note } = await hooks.afterTool({ id: "0", ...read("/a") }, session);
  const request = outgoing([read("/a", `${long("body")}\n\n${note}`), ...idle(3)]);
  expect(shelved({ maskAfter: 3 }).pruner.pass(request, COLD).replacements[0].text).toMatch(
    /^\[Pruned.*\n\n.*Lint failed\.$/,
  );
});

test("news waits for a result that no host will cut", async () => {
  const { hooks, session } = await fakeHarness(({ inbox }) => [
    { name: "news", beforeRequest: (to) => inbox.reserve(to).fill("A task ended.") },
  ]);
  await hooks.beforeRequest(session);
  const noteOn = async (text) => (await hooks.afterTool({ id: "0", ...other("mcp", {}, text) }, session)).note;
  expect([await noteOn("é".repeat(26_000)), await noteOn("\n".repeat(2000))]).toEqual([undefined, undefined]);
  expect(await noteOn("short")).toBe("A task ended.");
});

test("a cut ends at a line or a whole character, and says where to go on", () => {
  const { save } = shelved();
  expect(truncate("one\ntwo\nthree", 13, save)).toBeUndefined();
  expect(truncate("one\ntwo\nthree", 9, save)).toBe(
    "one\ntwo\n\n[Cut here: 6 more characters, from line 3 of 3. Full text: /saved/0]",
  );
  expect(truncate("😀".repeat(9), 5, save)).toMatch(/^😀😀\n\n.*from line 1 of 1/);
  expect(truncate(`x\n\n[omo] ${long("page", 200_000)}`, 1000, save).length).toBeLessThan(1200);
});

test("what cannot be saved is not pruned", () => {
  expect(prunedOf([read("/a"), read("/a"), ...idle(3)], { save: () => undefined })).toEqual([]);
  expect(truncate(long("x"), 10, () => undefined)).toBeUndefined();
});

test("a small saving far back waits for a cold cache, a full window or a compaction", () => {
  const request = outgoing([read("/a"), read("/a"), ...[1, 2, 3, 4].map((n) => read(`/${n}`, long("big", 20_000)))]);
  const batchOf = (conditions) => shelved().pruner.pass(request, conditions).batch.length;
  expect([{}, COLD, { urgentFrom: 100 }, { urgentFrom: 1000 }].map(batchOf)).toEqual([0, 1, 1, 0]);
  const { pruner } = shelved();
  pruner.compacted();
  expect(pruner.pass(request).batch).toHaveLength(1);
});

test("a decision holds for its call alone, though the id is used again", () => {
  const { pruner, save } = shelved({ maskAfter: 3 });
  pruner.pass(outgoing([read("/a"), ...idle(3)]), COLD);
  expect(pruner.pass(outgoing([read("/b")])).replacements).toEqual([]);
  expect(createPruner({ save, earlier: pruner.prunes() }).pass(outgoing([read("/a")])).replacements).toHaveLength(1);
  pruner.compacted();
  pruner.pass(outgoing([]));
  expect(pruner.pass(outgoing([read("/a")])).replacements).toEqual([]);
});

test("an overflow cuts the largest outputs down to half the window, or nothing if that cannot help", () => {
  const { pruner, fetch } = shelved();
  const request = outgoing([10, 40, 5, 30].map((size) => read(`/${size}`, long(`w${size}`, size * 1000))));
  pruner.pass(request);
  expect(pruner.shrink(20_000).map(({ exchange }) => exchange.id)).toEqual(["1", "3"]);
  expect(fetch(pruner.pass(request).replacements[0].text)).toBe(long("w40", 40_000));
  const talkative = shelved().pruner;
  talkative.pass({ ...request, textAfter: 900_000 });
  expect(talkative.shrink()).toEqual([]);
});

const path = fc.constantFrom("/a", "/b", "/c", "/d", "/e");
const text = fc.integer({ min: 0, max: 6000 }).map((size) => "x".repeat(size));
const anyCall = fc.oneof(
  fc.tuple(path, text).map(([at, body]) => read(at, body)),
  fc.tuple(path, text).map(([at, body]) => change("write", at, body)),
  fc.tuple(text, text, fc.boolean()).map(([command, body, failed]) => other("bash", { command }, body, failed)),
);
const anyCalls = fc.array(anyCall, { minLength: 10, maxLength: 80, size: "max" });
const RUNS = { seed: 8, numRuns: 60 };

test("requests change only at a batch, and no prune is undone, whenever the process restarts", () => {
  fc.assert(
    fc.property(anyCalls, fc.constantFrom(false, 4), fc.integer({ min: 2, max: 20 }), (calls, maskAfter, life) => {
      let { pruner, save } = shelved({ maskAfter });
      let before = [];
      for (let steps = 1; steps <= calls.length; steps++) {
        if (steps % life === 0) pruner = createPruner({ save, maskAfter, earlier: structuredClone(pruner.prunes()) });
        const { replacements, batch } = pruner.pass(outgoing(calls.slice(0, steps)));
        if (batch.length === 0) expect(replacements).toEqual(before);
        else for (const old of before) expect(replacements.find(({ id }) => id === old.id)).toMatchObject(old);
        before = replacements;
      }
    }),
    RUNS,
  );
});

test("wherever a conversation ends, the default strategies have cost at most 5% more than none", () => {
  fc.assert(
    fc.property(anyCalls, fc.boolean(), (calls, allOrNothing) => {
      const bills = [
        shelved(),
        shelved({ save: () => undefined, supersedeWrites: false, purgeErrorsAfter: false }),
      ].map(({ pruner }) => ({ pruner, total: 0, sent: "" }));
      for (let steps = 1; steps <= calls.length; steps++) {
        const request = outgoing(calls.slice(0, steps));
        for (const bill of bills) {
          const byId = new Map(bill.pruner.pass(request, { allOrNothing }).replacements.map((each) => [each.id, each]));
          const parts = request.exchanges.map(({ id, input, result }) =>
            [" ".repeat(50), JSON.stringify(byId.get(id)?.input ?? input), byId.get(id)?.text ?? result.text].join(""),
          );
          const changed = parts.findIndex((part, index) => part !== bill.sent[index]);
          const held = allOrNothing && changed < bill.sent.length ? 0 : changed;
          for (const [index, { length }] of parts.entries())
            bill.total += length * (index < held ? CACHE_READ : CACHE_WRITE);
          bill.sent = parts;
        }
        expect(bills[0].total).toBeLessThanOrEqual(bills[1].total * 1.05);
      }
    }),
    RUNS,
  );
});
