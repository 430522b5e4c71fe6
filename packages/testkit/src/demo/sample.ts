import type { Tree } from "../folder.ts";

export const SOURCE = "src/cart.js";
export const FAULTY_LINE = "  return subtotal(items) - percent;";
export const MENDED_LINE = "  return subtotal(items) * (1 - percent / 100);";

/** A small project with one failing test. */
export const SAMPLE: Tree = {
  "package.json": { name: "shop", type: "module" },
  [SOURCE]: `export function subtotal(items) {
  return items.reduce((sum, { price, count }) => sum + price * count, 0);
}

export function discounted(items, percent) {
${FAULTY_LINE}
}
`,
  "test/cart.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { discounted } from "../src/cart.js";

test("a discount is a percentage", () => {
  assert.equal(discounted([{ price: 100, count: 2 }], 25), 150);
});
`,
};
