import type { Wiring } from "./setup.ts";
import { wireAgents } from "./wiring/agents.ts";
import { wireBaseTools } from "./wiring/base-tools.ts";
import { wireChanges } from "./wiring/changes.ts";
import { wireClaudeCode } from "./wiring/claude-code.ts";
import { wireCodeTools } from "./wiring/code-tools.ts";
import { wireContext } from "./wiring/context.ts";
import { wireHashline } from "./wiring/hashline.ts";
import { wireMcp } from "./wiring/mcp.ts";
import { wirePermissions } from "./wiring/permissions.ts";
import { wireSkills } from "./wiring/skills.ts";
import { wireSmallHooks } from "./wiring/small-hooks.ts";
import { wireSubtasks } from "./wiring/subtasks.ts";
import { wireTasks } from "./wiring/tasks.ts";
import { wireUnknownNames } from "./wiring/unknown-names.ts";
import { wireWorkflows } from "./wiring/workflows.ts";

/** In the order in which their hooks run and their tools are listed. Guards that refuse most cheaply come first. */
export const WIRINGS: readonly Wiring[] = [
  wirePermissions,
  wireSubtasks,
  wireAgents,
  wireBaseTools,
  wireHashline,
  wireChanges,
  wireTasks,
  wireCodeTools,
  // Before the features with commands, which then win over a skill of the same name.
  wireSkills,
  wireMcp,
  wireWorkflows,
  wireClaudeCode,
  wireSmallHooks,
  wireUnknownNames,
  // Last, so that the others see each result before it is cut.
  wireContext,
];
