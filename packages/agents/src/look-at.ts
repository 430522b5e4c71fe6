import { resolve } from "node:path";
import {
  type Action,
  defineTool,
  type Effect,
  type Feature,
  type Session,
  type Team,
  type Tool,
  type ToolResult,
  type Verdict,
} from "@omo/core";
import * as z from "zod";
import { LOOKER } from "./built-in-agents.ts";

/** `look_at` is a delegation to the looker, so it gets the queues and time limits of `delegate`, and its rules. */
export function lookAtFeature(
  team: Team,
  delegate: Tool,
  ruleFor: (session: Session, agent: string) => Effect,
): Feature {
  const tool = defineTool({
    name: "look_at",
    description: "Have a model read an image or PDF and return only what goal asks.",
    input: z.object({ file_path: z.string(), goal: z.string() }),
    readOnly: true,
    actions: ({ file_path }, { cwd }): Action[] => [{ kind: "read", path: resolve(cwd, file_path) }],
    run({ file_path, goal }, context): Promise<ToolResult> {
      const prompt = `File: ${resolve(context.session.cwd, file_path)}\nGoal: ${goal}`;
      return delegate.run({ subagent_type: LOOKER, description: `Look at ${file_path}`, prompt }, context);
    },
  });
  return {
    name: "look-at",
    tools: [tool],
    hidesTool: ({ tool: name }, session): boolean =>
      name === tool.name &&
      (ruleFor(session, LOOKER) === "deny" || !team.targets(session).agents.some((agent) => agent.name === LOOKER)),
    beforeTool: ({ tool: name }, session): Verdict | undefined =>
      name === tool.name && ruleFor(session, LOOKER) === "ask"
        ? { ask: `Delegate to ${LOOKER}?`, remember: [`task: ${LOOKER}`] }
        : undefined,
  };
}
