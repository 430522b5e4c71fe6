import { words } from "./names.ts";
import { own, type Path, settingPath } from "./records.ts";

const PRESET = words(`ultrawork compaction providerOptions provider_options displayName max_prompt_tokens provider
  allow_non_gpt_model warn_unavailable execution_mode allowed_subagents max_depth hidden options name background hooks
  mcpServers memory isolation effort permissionMode request`);

const TOP = words(`model_fallback disabled_providers exclude_models team_mode teams goal default_mode task agent_order
  agent_definitions keyword_detector start_work mcp_env_allowlist websearch codegraph monitor openclaw memory
  model_capabilities tui i18n telemetry google_auth sisyphus omo_agent babysitting new_task_system_enabled mcp mcps hooks
  models background_agent skill_loader legacy_migrations [senpi]`);

/** Keys that oh-my-openagent or a host knows, by the section that holds them. */
const BY_SECTION: Readonly<Record<string, readonly string[]>> = {
  background_task: words(`maxToolCalls circuitBreaker maxDescendants messageStalenessTimeoutMs syncPollTimeoutMs
    taskTtlMs sessionGoneTimeoutMs taskCleanupDelayMs`),
  experimental: words(`task_system preemptive_compaction preemptive_compaction_threshold dcp_for_compaction
    plugin_load_timeout_ms safe_hook_creation disable_omo_env hashline_edit model_fallback_title max_tools`),
  git_master: ["git_env_prefix"],
  ralph_loop: ["default_strategy"],
  runtime_fallback: ["restore_primary_after_cooldown"],
  sisyphus_agent: ["tdd", "replace_build"],
  tmux: ["isolation"],
};

export const UNSUPPORTED_HOOKS = words(`preemptive-compaction write-existing-file-guard model-fallback runtime-fallback
  empty-message-sanitizer question-label-truncator subagent-question-blocker task-resume-info task-reminder
  stop-continuation-guard compaction-todo-preserver tasks-todowrite-disabler unstable-agent-babysitter anthropic-effort
  json-error-recovery no-sisyphus-gpt no-hephaestus-non-gpt read-image-resizer todo-description-override goal
  webfetch-redirect-guard legacy-plugin-toast tool-pair-validator bash-file-read-guard hashline-edit-diff-enhancer
  gpt-permission-continuation delegate-task-english-directive hephaestus-agents-md-injector notepad-write-guard
  fsync-skip-warning plan-format-validator team-tool-gating monitor-status-injector codegraph-bootstrap`);

/** What oh-my-openagent has and omo lacks. Switching one off is no mistake, as it is off already. */
export const ABSENT_BUILT_INS = {
  disabled_commands: words("refactor handoff hyperplan goal"),
  disabled_skills: words("dev-browser review-work debugging"),
  disabled_mcps: words("codegraph"),
};

/** `path` leads to the object that holds the key, from the top of a file. */
export function isUnsupported(path: Path, key: string): boolean {
  const [section, ...rest] = settingPath(path);
  if (section === undefined) return TOP.includes(key);
  if (["agents", "agent", "categories"].includes(`${section}`)) return PRESET.includes(key);
  return rest.length === 0 && (own(BY_SECTION, `${section}`)?.includes(key) ?? false);
}
