import { printable } from "@omo/config";
import type { Command } from "../command.ts";
import { inspectHarness } from "../inspect.ts";
import { formatTable } from "../table.ts";

export const command: Command = {
  options: { json: { type: "boolean", description: "Print JSON" } },
  async run({ values }, context): Promise<undefined> {
    const found = await (await inspectHarness(context)).commands();
    const commands = found.map(({ name, description, undescribed, argumentHint = null, source }) => ({
      name,
      description: undescribed ? null : description,
      argumentHint,
      source,
    }));
    const rows = found.map(({ name, argumentHint, description }) => [
      `/${name} ${argumentHint ?? ""}`.trim(),
      description.split("\n", 1).join(""),
    ]);
    if (values.json) context.printJson(commands);
    else context.print(formatTable(rows.map((row) => row.map(printable))));
  },
};
