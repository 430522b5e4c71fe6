import { printable } from "@omo/config";
import type { Command } from "../command.ts";
import { modelProblems, teamReport, teamTable } from "../team-report.ts";

export const command: Command = {
  options: { json: { type: "boolean", description: "Print the agents as JSON" } },
  async run({ values }, context): Promise<undefined> {
    const report = await teamReport(context);
    if (values.json) context.printJson(report.agents);
    else context.print(teamTable(report).split("\n").map(printable).join("\n"));
    for (const problem of modelProblems(report)) context.warn(printable(problem));
  },
};
