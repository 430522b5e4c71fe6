import { annotate, applyEdits } from "@omo/hashline";
import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import xxhash from "xxhash-wasm";
import { anchor, anchorsOf, inMemory } from "./support.ts";

const RUNS = { seed: 2027, numRuns: 1000 };
const line = fc.constantFrom("", "}", "a", "  a", "b", "é☃", "- x", "+ y", "\\ z");
const lines = (minLength, maxLength) => fc.array(line, { minLength, maxLength });
const sketch = fc.record({
  op: fc.constantFrom("replace", "delete", "insert_before", "insert_after"),
  from: fc.nat(),
  extra: fc.nat(3),
  lines: lines(0, 3),
});

/** Fits a sketch to a file, as the lines it names and the span it takes. */
function fit({ op, from, extra, lines }, count) {
  const first = from % count;
  const last = op.startsWith("insert") ? first : Math.min(count - 1, first + extra);
  const [start, end] = { insert_before: [first, first], insert_after: [first + 1, first + 1] }[op] ?? [first, last + 1];
  return { op, first, last, start, end, lines: op === "delete" ? [] : lines };
}
const anchored = ({ op, first, last, lines }, at) => ({ op, at: at(first + 1), to: at(last + 1), lines });

test("IDs are XXH32 of the line", async () => {
  const { h32 } = await xxhash();
  const text = fc
    .string({ unit: "grapheme", maxLength: 70, size: "max" })
    .map((rest) => `${rest.replace(/[\0\n]/g, "")}x`);
  fc.assert(
    fc.property(text, (content) => {
      const letters = (id) => String.fromCharCode(97 + Math.floor((id % 676) / 26), 97 + (id % 26));
      const hash = h32(` ${content}`);
      expect(annotate(` ${content}\n}`).text).toBe(`1#${letters(hash)}| ${content}\n2#${letters(h32("}", hash))}|}`);
    }),
    RUNS,
  );
});

test("a batch gives exactly the requested text and a diff that leads to it, or an overlap", () => {
  const batch = fc.array(sketch, { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(lines(0, 25), batch, fc.constantFrom("\n", "\r\n"), fc.boolean(), (middle, sketches, eol, ended) => {
      const before = ["first", ...middle, "last"];
      const write = (all) => all.join(eol) + (ended && all.length > 0 ? eol : "");
      const source = write(before);
      const edits = sketches.map((one) => fit(one, before.length));
      const result = applyEdits(
        source,
        edits.map((edit) => anchored(edit, anchorsOf(source))),
        { base: source },
      );
      const overlap = edits.some((a) => edits.some((b) => a !== b && a.start < b.end && b.start < a.end));
      expect(result.ok).toBe(!overlap);
      if (overlap) return;
      const after = [...before];
      for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end).reverse()) {
        after.splice(edit.start, edit.end - edit.start, ...edit.lines);
      }
      expect(result.content).toBe(write(after));
      expect(applyPatch(source, result.diff, { autoConvertLineEndings: false })).toBe(result.content);
    }),
    RUNS,
  );
});

test("through a run of its own edits, an old anchor means its own line or nothing", async () => {
  await fc.assert(
    fc.asyncProperty(lines(1, 30), fc.array(sketch, { maxLength: 8 }), async (before, sketches) => {
      const write = (all) => all.map(({ text }) => `${text}\n`).join("");
      const original = before.map((text) => ({ text }));
      const model = [...original];
      const { editor, storage } = inMemory(write(model));
      const { text } = await editor.read("a");
      for (const [step, one] of sketches.entries()) {
        const edit = fit({ ...one, lines: one.lines.map((added) => `${added} ${step}`) }, before.length);
        const result = await editor.edit("a", [anchored(edit, (number) => anchor(text, number))]);
        if (result.ok) {
          const shift = model.indexOf(original[edit.first]) - edit.first;
          for (let at = edit.first; at <= edit.last; at++) expect(model[at + shift]).toBe(original[at]);
          model.splice(edit.start + shift, edit.end - edit.start, ...edit.lines.map((added) => ({ text: added })));
        }
        expect(storage.bytes.toString()).toBe(write(model));
        // A rejection hands out new anchors, which an agent would now use.
        if (!result.ok) return;
      }
    }),
    RUNS,
  );
});

/** The two-way dominance rule, written for plainness. */
function dominant(from, start, length, to) {
  const [source, target] = [from, to].map((all) => [null, ...all.map((text) => text.trim()), null]);
  const run = (a, b, step) =>
    source[a] !== undefined && source[a] === target[b] ? 1 + run(a + step, b + step, step) : 0;
  const places = to.map((_, at) => ({ at, up: run(start, at, -1), down: run(start + 1, at + 1, 1) - length }));
  const rivals = places.filter(({ down }) => down >= 0);
  const beats = (a, b) => a === b || (a.up >= b.up && a.down >= b.down && a.up + a.down > b.up + b.down);
  return rivals.find((a) => rivals.every((b) => beats(a, b)))?.at;
}

test("over someone else's change, an edit lands where the rule says or not at all", () => {
  const repetitive = fc.array(fc.constantFrom("a", "a", " a", "b"), { minLength: 1, maxLength: 30, size: "max" });
  fc.assert(
    fc.property(repetitive, sketch, sketch, (before, theirs, ours) => {
      const other = fit(theirs, before.length);
      const after = before.toSpliced(other.start, other.end - other.start, ...other.lines);
      const edit = fit({ ...ours, op: "replace", lines: ["X"] }, before.length);
      const length = edit.end - edit.start;
      const at = dominant(before, edit.start, length, after);
      const lands =
        at !== undefined &&
        dominant(after, at, length, before) === edit.start &&
        before.slice(edit.start, edit.end).every((text, index) => text === after[at + index]);
      const write = (all) => all.map((text) => `${text}\n`).join("");
      const result = applyEdits(write(after), [anchored(edit, anchorsOf(write(before)))], { base: write(before) });
      expect(result.content).toBe(lands ? write(after.toSpliced(at, length, "X")) : undefined);
    }),
    RUNS,
  );
});
