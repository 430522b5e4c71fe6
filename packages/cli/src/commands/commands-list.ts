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
    // A hint can be a line long, so it goes below the description rather than widening the first column.
    const rows = found.flatMap(({ name, argumentHint, description }) => [
      [`/${name}`, description.split("\n", 1).join("")],
      ...(argumentHint ? [["", argumentHint]] : []),
    ]);
    if (values.json) context.printJson(commands);
    else context.print(formatTable(rows.map((row) => row.map(printable))));
  },
};
