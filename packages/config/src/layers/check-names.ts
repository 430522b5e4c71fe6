import type { Config } from "../config.ts";
import { BUILT_IN_AGENTS, BUILT_IN_CATEGORIES, canonicalAgentName, RETIRED_AGENTS } from "../names.ts";
import { type Data, entriesOf, own } from "../records.ts";
import { didYouMean, likelySpelling } from "../spelling.ts";
import type { Layer } from "./layer.ts";

/** OpenCode's own helpers, which its users configure like any agent. */
const HOST_AGENTS = ["title", "summary", "compaction"];
/** Each hint compares a name with every known one. */
const MAX_HINTS = 50;

interface Names {
  has(name: string): boolean;
  hint(name: string): string;
}

function namesOf(known: readonly string[]): Names {
  const lower = new Set(known.map((name) => name.toLowerCase()));
  let hints = 0;
  return {
    has: (name) => lower.has(name.toLowerCase()),
    hint: (name) => (++hints > MAX_HINTS ? "" : didYouMean(name, known)),
  };
}

function checkAgent(section: string, name: string, fields: Data, { report }: Layer, categories: Names): void {
  const { category, prompt, description } = fields;
  if (typeof category === "string" && !categories.has(category)) {
    const message = `No category is named "${category}".${categories.hint(category)} Ignored.`;
    report("unknown", [section, name, "category"], message);
  }
  if (prompt || description || BUILT_IN_AGENTS.includes(canonicalAgentName(name))) return;
  const likely = likelySpelling(name, BUILT_IN_AGENTS);
  if (likely) report("notice", [section, name], `This defines a new agent. Did you mean "${likely}"?`);
}

function checkLayer(layer: Layer, agents: Names, categories: Names): void {
  const { written = {}, report } = layer;
  for (const section of ["agent", "agents"]) {
    for (const [name, fields] of entriesOf(written[section])) checkAgent(section, name, fields, layer, categories);
  }
  const named = [
    ...((written.disabled_agents ?? []) as string[]).map((name, index) => ({ name, path: ["disabled_agents", index] })),
    ...[(written.default_run_agent as string) ?? []].flat().map((name) => ({ name, path: ["default_run_agent"] })),
  ];
  for (const { name, path } of named) {
    if (agents.has(canonicalAgentName(name)) || own(RETIRED_AGENTS, name.toLowerCase())) continue;
    report("unknown", path, `No agent is named "${name}".${agents.hint(name)}`);
  }
}

/** Reports the names of agents and categories that no layer defines, and drops such a `category`. */
export function checkNames(layers: readonly Layer[], config: Config): void {
  const agents = namesOf([...BUILT_IN_AGENTS, ...HOST_AGENTS, ...Object.keys(config.agents)]);
  const categories = namesOf([...BUILT_IN_CATEGORIES, ...Object.keys(config.categories)]);
  for (const layer of layers) checkLayer(layer, agents, categories);
  for (const agent of Object.values(config.agents)) {
    if (agent.category !== undefined && !categories.has(agent.category)) delete agent.category;
  }
}
