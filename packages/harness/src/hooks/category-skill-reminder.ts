import type { Feature } from "@omo/core";
import type { Setup } from "../setup.ts";
import { delegationReminder } from "./reminder.ts";

const HINT =
  "[omo] If sizeable, independent pieces remain, delegate them by category to run in parallel, with any skills that fit in load_skills.";

export function categorySkillReminder({ team, services }: Setup): Feature {
  return delegationReminder(
    {
      name: "category-skill-reminder",
      after: 6,
      counts: ({ actions }) =>
        actions.flatMap((action) => (action.kind === "edit" || action.kind === "write" ? [action.path] : [])),
      // hephaestus is meant to work alone.
      text: (session) =>
        team.targets(session).categories.length > 0 && session.agent !== "hephaestus" ? HINT : undefined,
    },
    services,
  );
}
