import { printable } from "@omo/config";
import type { Command } from "../command.ts";
import { contextReport, contextTable } from "../context-report.ts";

export const command: Command = {
  options: {
    agent: { type: "string", value: "name", short: "a", description: "For this agent, and not the default one" },
    json: { type: "boolean", description: "Print the pieces as JSON" },
  },
  async run({ values }, context): Promise<undefined> {
    const report = await contextReport(context, values.agent as string | undefined);
    if (values.json) context.printJson(report);
    else context.print(contextTable(report).split("\n").map(printable).join("\n"));
  },
};
