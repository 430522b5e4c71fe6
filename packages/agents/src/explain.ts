import { errorMessage } from "@omo/core";
import type { Role } from "./role.ts";
import type { Candidate } from "./route.ts";
import type { RoutedTeam } from "./team.ts";

export interface ModelExplanation {
  /** Null when it depends on the conversation. */
  model: string | null;
  why: string;
  /** Set when a configured model cannot be reached. */
  problem?: string;
}

const REASONS: Record<Exclude<Candidate["kind"], "configured">, string> = {
  picked: "your pick",
  fallback: "fallback_models",
  host: "the host's config",
  chain: "the first of its default models that a provider serves",
  inherited: "the model of the conversation",
};

async function explainRole(
  team: RoutedTeam,
  role: Role,
  hostConfigured?: string,
  inherited?: string,
): Promise<ModelExplanation> {
  const configuredWhy = role.configured?.key ?? REASONS.fallback;
  try {
    const { candidates, notice } = await team.router.route(role, inherited, { hostConfigured });
    const [first] = candidates;
    const kind = first?.kind ?? "inherited";
    return { model: first?.model ?? null, why: kind === "configured" ? configuredWhy : REASONS[kind], problem: notice };
  } catch (error) {
    const model = role.configured?.model ?? role.fallbacks[0]?.model ?? null;
    return { model, why: configuredWhy, problem: errorMessage(error) };
  }
}

/** The model that an agent, or the executor of a category, would get now, and why. */
export async function explainModel(
  team: RoutedTeam,
  actor: { agent: string; category?: string },
  hostModel?: string,
): Promise<ModelExplanation> {
  const role = team.role(actor);
  if (!role) throw new Error(`There is no agent named ${actor.agent}.`);
  const isPrimary = team.find(actor.agent)?.mode !== "subagent";
  return explainRole(team, role, isPrimary ? hostModel : undefined, hostModel);
}
