import { expect, test } from "vitest";
import { configFileSchema } from "../src/index.ts";
import { jsonSchema } from "../src/json-schema.ts";
import { referencePage } from "./reference.ts";

// `pnpm --filter @omo/config generate` writes these files again.

test("the defaults are those of the schema", async () => {
  const defaults = { ...configFileSchema.parse({}), skills: { sources: [], enable: [], disable: [], definitions: {} } };
  await expect(`// Generated from the schema by \`pnpm --filter @omo/config generate\`, so that a start need not build all of it.
// biome-ignore format: generated
export const DEFAULTS = ${JSON.stringify(defaults, null, 2)};
`).toMatchFileSnapshot("../src/defaults.ts");
});

test("the JSON Schema is that of the schema", async () => {
  await expect(`${JSON.stringify(jsonSchema(), null, 2)}\n`).toMatchFileSnapshot("../omo.schema.json");
});

test("the reference page is that of the schema", async () => {
  await expect(referencePage()).toMatchFileSnapshot("../../../docs/config-reference.md");
});
