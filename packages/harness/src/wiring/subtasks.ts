import { findModel } from "@omo/agents";
import { listedTools } from "@omo/config";
import { type Feature, type Limits, NO_LIMITS, type Session, type Verdict } from "@omo/core";
import type { Delegating } from "@omo/core/template";
import { createPolicy, type Policy } from "@omo/permissions";
import type { Basics, Setup } from "../setup.ts";
import { policyBasics } from "./permissions.ts";

/** What commands, skills and hooks need to run something in a child. */
export interface Subtasks extends Delegating {
  /** The tools that the lists which bind a session name. */
  namedTools(session: Session): string[];
  feature: Feature;
}

export function subtasksFor(setup: Basics): Subtasks {
  const { team, services } = setup;
  // A list is a policy of its own beside the user's, so that it can take away but never grant.
  const lists = new Map<string, { allowed: readonly string[]; onlyTools: string[]; policy: Policy }>();
  const listsOf = (session: Session): NonNullable<ReturnType<typeof lists.get>>[] =>
    lists.size > 0 ? [session, ...session.ancestors].flatMap(({ id }) => lists.get(id) ?? []) : [];

  return {
    team,
    findModel: async (name, session) => findModel(name, await services.host.models(), session.model),
    namedTools: (session) => listsOf(session).flatMap(({ onlyTools }) => onlyTools),
    limitTools({ id }, allowed): void {
      const { onlyTools, narrowed } = listedTools(allowed);
      const limitsOf = (): Limits => ({ ...NO_LIMITS, onlyTools });
      const policy = createPolicy({ ...policyBasics(setup), limitsOf, sources: [{ rules: narrowed }] });
      lists.set(id, { allowed, onlyTools, policy });
    },
    feature: {
      name: "allowed-tools",
      onEvent: ({ type }, { id }): void => void (type === "closed" && lists.delete(id)),
      hidesTool: (tool, session) => listsOf(session).some(({ policy }) => policy.hides(tool, session)),
      async beforeTool(call, session): Promise<Verdict | undefined> {
        const skill = call.tool === "skill" ? Object(call.input).name : undefined;
        for (const { allowed, policy } of listsOf(session)) {
          // A question means that the rules cannot be checked, and so that the call is not known to be on the list.
          if ((await policy.judge(call, session)) || (skill && policy.effectOf(session, "skill", skill) === "deny")) {
            return { deny: `Refused, since this task may use only: ${allowed.join(", ")}.` };
          }
        }
        return undefined;
      },
    },
  };
}

export const wireSubtasks = ({ subtasks }: Setup): Feature[] => [subtasks.feature];
