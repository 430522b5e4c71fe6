import * as z from "zod";
import { configFileSchema } from "./schema/settings.ts";

/** The JSON Schema of `omo.jsonc`, for editors. */
export function jsonSchema(): object {
  const schema = z.toJSONSchema(configFileSchema, { io: "input", target: "draft-7", reused: "ref" });
  return { title: "omo.jsonc", allowComments: true, allowTrailingCommas: true, ...schema };
}
