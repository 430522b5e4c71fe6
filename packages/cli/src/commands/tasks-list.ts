import { printable } from "@omo/background-tasks";
import { findProjectRoot } from "@omo/config";
import { isInside } from "@omo/core";
import type { Command } from "../command.ts";
import { storedTasks, taskFigures, taskJson } from "../stored-tasks.ts";
import { formatTable } from "../table.ts";

const HEADER = ["ID", "STATE", "AGENT", "MODEL", "TIME", "TOKENS", "COST", "DESCRIPTION"];

export const command: Command = {
  options: {
    all: { type: "boolean", description: "Include every project" },
    json: { type: "boolean", description: "Print JSON" },
  },
  run({ values }, context): undefined {
    const root = findProjectRoot(context.cwd);
    const tasks = storedTasks(context)
      .list()
      .filter(({ project }) => values.all || (project !== undefined && isInside(project, root)));
    const rows = tasks.map((task) => [
      task.id,
      task.status,
      task.category ?? task.agent,
      task.model ?? "",
      ...taskFigures(task),
      task.description,
    ]);
    if (values.json) context.printJson(tasks.map(taskJson));
    else if (rows.length > 0) context.print(printable(formatTable([HEADER, ...rows])));
    else context.print(values.all ? "No tasks." : "No tasks in this project.");
  },
};
