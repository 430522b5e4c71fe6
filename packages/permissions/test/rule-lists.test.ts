import { effectOf, intersect, strictest } from "@omo/permissions/rule-lists";
import fc from "fast-check";
import { expect, test } from "vitest";

const text = (letters: string) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 4 });
const rule = fc.record({
  permission: fc.constantFrom("*", "edit", "e*", "bash"),
  pattern: fc.oneof(text("ab*?"), fc.constantFrom("a *", "ab *", "a b")),
  effect: fc.constantFrom("allow", "ask", "deny"),
});
const list = fc
  .array(rule, { maxLength: 4 })
  .map((rules) => [{ permission: "*", pattern: "*", effect: "allow" }, ...rules]);

test("the intersection of two lists gives each request the stricter of their effects", () => {
  const property = fc.property(list, list, fc.constantFrom("edit", "bash"), text("aab "), (a, b, permission, path) => {
    const effect = (rules) => effectOf(rules, permission, [path]);
    expect(effect(intersect(a, b))).toBe(strictest([effect(a), effect(b)]));
  });
  fc.assert(property, { seed: 1, numRuns: 10_000 });
});
