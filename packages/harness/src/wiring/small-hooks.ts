import type { Feature } from "@omo/core";
import { agentUsageReminder } from "../hooks/agent-usage-reminder.ts";
import { autoUpdateChecker } from "../hooks/auto-update-checker.ts";
import { categorySkillReminder } from "../hooks/category-skill-reminder.ts";
import { directoryAgentsInjector } from "../hooks/directory-agents-injector.ts";
import { directoryReadmeInjector } from "../hooks/directory-readme-injector.ts";
import { editErrorRecovery } from "../hooks/edit-error-recovery.ts";
import { nonInteractiveEnv } from "../hooks/non-interactive-env.ts";
import { rulesInjector } from "../hooks/rules-injector.ts";
import { sessionNotification } from "../hooks/session-notification.ts";
import { startupToast } from "../hooks/startup-toast.ts";
import type { Setup } from "../setup.ts";

/** Each gives nothing where the host does its job. A feature's name is its name in `disabled_hooks`. */
const HOOKS: readonly ((setup: Setup) => Feature | undefined)[] = [
  directoryAgentsInjector,
  directoryReadmeInjector,
  rulesInjector,
  agentUsageReminder,
  categorySkillReminder,
  editErrorRecovery,
  nonInteractiveEnv,
  sessionNotification,
  startupToast,
  autoUpdateChecker,
];

export function wireSmallHooks(setup: Setup): Feature[] {
  return HOOKS.flatMap((create) => create(setup) ?? []).filter(({ name }) => setup.hookEnabled(name));
}
