import { expect, test } from "vitest";
import { configFileSchema } from "../src/index.ts";

// `pnpm --filter @omo/config generate` writes these files again.

test("the defaults are those of the schema", async () => {
  const defaults = { ...configFileSchema.parse({}), skills: { sources: [], enable: [], disable: [], definitions: {} } };
  await expect(`// Generated from the schema by \`pnpm --filter @omo/config generate\`, so that a start need not build all of it.
// biome-ignore format: generated
export const DEFAULTS = ${JSON.stringify(defaults, null, 2)};
`).toMatchFileSnapshot("../src/defaults.ts");
});
