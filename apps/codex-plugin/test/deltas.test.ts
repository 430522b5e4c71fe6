import fc from "fast-check";
import { expect, test } from "vitest";
import { createDeltas } from "../src/sandbox/deltas.ts";

const run = fc.tuple(fc.constantFrom("a", "b"), fc.constantFrom(0, 1, 4095, 4096, 9000));
const file = fc.array(run, { maxLength: 4 }).map((runs) => runs.map(([byte, size]) => byte.repeat(size)).join(""));

test("any run of files arrives whole, whatever either end does with its bytes", () => {
  fc.assert(
    fc.property(fc.array(file), (files) => {
      const [near, far] = [createDeltas(), createDeltas()];
      for (const text of files) {
        const bytes = Buffer.from(text);
        const arrived = far.unpack(near.pack(bytes));
        expect(arrived.equals(bytes)).toBe(true);
        for (const each of [bytes, arrived]) each.fill("b");
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a small change to a large file is a small message, which is refused out of order", () => {
  const near = createDeltas();
  const half = "line\n".repeat(100_000);
  near.pack(Buffer.from(half + half));
  const delta = near.pack(Buffer.from(`${half}new\n${half}`));
  expect(delta.base64.length).toBeLessThan(12_000);
  expect(() => createDeltas().unpack(delta)).toThrow("lost");
});
