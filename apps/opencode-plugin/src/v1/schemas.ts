import type { Harness } from "@omo/core";
import type { Hooks } from "./api.ts";

/**
 * Gives omo's tools their JSON Schemas, which only this hook can. The host would wait for it once for every tool at
 * every step, so it fills in the host's own objects, and takes itself off when it has seen each of them again.
 */
export function hookSchemas(hooks: Hooks, { tools }: Harness): void {
  const unsettled = new Map(tools.map(({ name, parameters }) => [name, parameters]));
  const filled = new WeakSet<object>();
  hooks["tool.definition"] = async ({ toolID }, output) => {
    const parameters = unsettled.get(toolID);
    if (!parameters) return;
    const { jsonSchema } = output;
    // The host's own tool of that name has none, and loses to omo's. Another release may give nothing to fill in.
    if (!jsonSchema || !Object.isExtensible(jsonSchema)) {
      output.jsonSchema = parameters;
      return;
    }
    if (filled.has(jsonSchema)) {
      unsettled.delete(toolID);
      if (unsettled.size === 0) hooks["tool.definition"] = undefined;
      return;
    }
    for (const key of Object.keys(jsonSchema)) Reflect.deleteProperty(jsonSchema, key);
    filled.add(Object.assign(jsonSchema, parameters));
  };
}
