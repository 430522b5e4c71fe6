import { EXECUTOR, explainModel, type ModelExplanation } from "@omo/agents";
import type { Agent, Target } from "@omo/core";
import type { Check, Context } from "./command.ts";
import { inspectHarness } from "./inspect.ts";
import { formatTable } from "./table.ts";

export interface TeamReport {
  agents: (Pick<Agent, "name" | "mode" | "description" | "source"> & ModelExplanation)[];
  categories: (Target & ModelExplanation)[];
}

/** Which model each agent and category would get now, and why. */
export async function teamReport(context: Context): Promise<TeamReport> {
  const [{ team }, hostModel] = await Promise.all([inspectHarness(context), context.edition.hostModel?.(context)]);
  const agents = team.agents.map(async ({ name, mode, description, source }) => ({
    name,
    mode,
    description,
    ...(await explainModel(team, { agent: name }, hostModel)),
    source,
  }));
  const categories = team.categories.map(async (category) => ({
    ...category,
    ...(await explainModel(team, { agent: EXECUTOR, category: category.name }, hostModel)),
  }));
  return { agents: await Promise.all(agents), categories: await Promise.all(categories) };
}

export function teamTable({ agents, categories }: TeamReport): string {
  const rows = [...agents, ...categories.map((category) => ({ ...category, mode: "category" }))];
  return formatTable([
    ["NAME", "MODE", "MODEL", "WHY"],
    ...rows.map(({ name, mode, model, why }) => [name, mode, model ?? "-", why]),
  ]);
}

export const modelProblems = ({ agents, categories }: TeamReport): string[] => [
  ...new Set([...agents, ...categories].flatMap(({ problem }) => problem ?? [])),
];

export async function checkModels(context: Context): Promise<Check[]> {
  const report = await teamReport(context);
  const problems = modelProblems(report);
  const counts = `${report.agents.length} agents and ${report.categories.length} categories`;
  const unavailable: Check = { name: "models", status: "warn", message: "some are not available", details: problems };
  return [
    { name: "agents", status: "ok", message: counts, details: teamTable(report).split("\n") },
    ...(problems.length > 0 ? [unavailable] : []),
  ];
}
