import type { Actor, Team } from "@omo/core";

/** False for a planning or read-only agent. */
export function isFreeToChange(team: Team, actor: Actor): boolean {
  const { readOnly, onlyWrites } = team.limitsOf(actor);
  // A host's own `plan` is limited by the host, not by omo.
  return !readOnly && !onlyWrites && actor.agent !== "plan";
}
