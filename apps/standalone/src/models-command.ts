import type { Command } from "@omo/cli";
import { startEngine } from "./engine/start.ts";

export const command: Command = {
  options: { json: { type: "boolean", description: "Print JSON" } },
  async run({ values }, { print, printJson }): Promise<undefined> {
    const { models } = await startEngine();
    const named = models.list().filter(({ id }) => !id.endsWith("/*"));
    if (values.json) printJson(named);
    else print(named.map(({ id }) => id).join("\n") || models.advice());
  },
};
