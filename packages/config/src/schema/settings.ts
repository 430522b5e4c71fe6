import * as z from "zod";
import { agentSchema, categorySchema } from "./agents.ts";
import { flag, integer, section, text } from "./fields.ts";
import { PERMISSION_HELP, PERMISSIONS_HELP, permissionList, permissionMap } from "./permissions.ts";
import { disableSwitch, nameList } from "./restriction.ts";
import { skillsSchema } from "./skills.ts";

const pruning = z.lazy(() =>
  section("Replaces stale tool output in requests with placeholders.", {
    enabled: flag(false, "The master switch."),
    notification: z.enum(["off", "minimal", "detailed"]).default("detailed").describe("What you are told of a prune."),
    turn_protection: section("Leaves recent calls alone.", {
      enabled: flag(true, "Whether recent calls are protected."),
      turns: integer(3, [1, 10], "How many model steps count as recent."),
    }),
    protected_tools: z
      .array(z.string())
      .default(["task", "todowrite", "todoread", "lsp_rename", "session_read", "session_write", "session_search"])
      .describe("Never pruned. Your list replaces this one; `skill` is always protected."),
    strategies: section("What is pruned.", {
      deduplication: section("Repeated calls.", {
        enabled: flag(true, "Keeps only the newest output of calls with the same tool and arguments."),
      }),
      supersede_writes: section("Writes that were read back.", {
        enabled: flag(true, "Drops a write's content once the file has been read whole."),
        aggressive: flag(false, "Any later read drops any write or edit input."),
      }),
      purge_errors: section("Failed calls.", {
        enabled: flag(true, "Drops a failed call's input, and keeps the error."),
        turns: integer(5, [1, 20], "After this many model steps."),
      }),
      mask_old_outputs: section("Old calls.", {
        enabled: flag(false, "Replaces each old output with the path of a file that holds it."),
        turns: integer(10, [1, 1000], "After this many model steps."),
      }),
    }),
  }),
);

export const runtimeFallback = z.lazy(() =>
  z.strictObject({
    enabled: flag(true, "Whether a failing model gives way to the next."),
    retry_on_errors: z
      .array(z.int().min(100).max(599))
      .default([429, 500, 502, 503, 504])
      .describe("The HTTP statuses that count as failing."),
    max_fallback_attempts: integer(3, [1, 20], "The most moves in a row."),
    cooldown_seconds: z.number().min(0).default(60).describe("How long a failed model is left alone."),
    timeout_seconds: z.number().min(0).default(30).describe("How long to wait for a first byte. 0 is no limit."),
    notify_on_fallback: flag(true, "Tells you of each move."),
  }),
);

/** Each key is lazy, so that a start pays only for the parts of the schema that the user's files use. */
const settingsShape = {
  $schema: z.lazy(() => text("The JSON Schema for your editor. Any URL is accepted.")),
  _migrations: z.lazy(() => z.array(z.string()).optional().describe("Written by omo: the files that it imported.")),
  agents: z.lazy(() =>
    z.record(z.string(), agentSchema).default({}).describe("Changes a built-in agent field by field, or adds one."),
  ),
  agent: z.lazy(() => z.record(z.string(), agentSchema).optional().describe("OpenCode's name for `agents`.")),
  categories: z.lazy(() =>
    z.record(z.string(), categorySchema).default({}).describe("Model presets for delegation, built-in or new."),
  ),
  default_run_agent: z.lazy(() => text("The agent for `omo run`.")),
  sisyphus_agent: z.lazy(() =>
    section("Orchestration.", {
      disabled: flag(false, "Removes sisyphus, prometheus, atlas and sisyphus-junior; `build` becomes the default."),
      default_builder_enabled: flag(false, "Adds `OpenCode-Builder`, a copy of `build`."),
      planner_enabled: flag(true, "Offers prometheus."),
      replace_plan: flag(true, "Makes `plan` a subagent while prometheus exists."),
    }),
  ),
  runtime_fallback: z.lazy(() =>
    z
      .union([z.boolean(), runtimeFallback])
      .prefault({})
      .describe("Tunes the move along `fallback_models`. A boolean sets `enabled`."),
  ),
  permission: z.lazy(() => permissionMap.optional().describe(PERMISSION_HELP)),
  permissions: z.lazy(() => permissionList.optional().describe(PERMISSIONS_HELP)),
  disabled_agents: z.lazy(() => nameList("Agents to remove.")),
  disabled_commands: z.lazy(() => nameList("Commands to remove.")),
  disabled_hooks: z.lazy(() => nameList("Hooks to switch off.")),
  disabled_mcps: z.lazy(() => nameList("MCP servers to remove.")),
  disabled_skills: z.lazy(() => nameList("Skills to remove.")),
  disabled_tools: z.lazy(() => nameList("Tools that no agent gets.")),
  hashline_edit: z.lazy(() => flag(false, "Replaces the edit tool with `hashline_edit`, and tags lines in reads.")),
  background_task: z.lazy(() => {
    const limits = z.record(z.string(), z.int().min(0)).default({});
    return section("Delegated tasks.", {
      defaultConcurrency: integer(5, [0], "How many tasks run at once where no other limit applies. 0 is no limit."),
      providerConcurrency: limits.describe("A limit for each provider, shared by its models."),
      modelConcurrency: limits.describe("A limit for each `provider/model`. It beats the provider's."),
      staleTimeoutMs: integer(180_000, [60_000], "A running task that is silent this long is aborted."),
      maxDepth: integer(3, [1], "How deep delegation may nest."),
    });
  }),
  tmux: z.lazy(() =>
    section("Shows each background task in a tmux pane.", {
      enabled: flag(false, "Whether panes are opened."),
      layout: z
        .enum(["main-vertical", "main-horizontal", "tiled", "even-horizontal", "even-vertical"])
        .default("main-vertical")
        .describe("How panes are arranged."),
      main_pane_size: z.number().min(20).max(80).default(60).describe("The main pane's share, in percent."),
      main_pane_min_width: integer(120, [40], "The main pane's least width, in columns."),
      agent_pane_min_width: integer(40, [20], "A task pane's least width, in columns."),
    }),
  ),
  skills: z.lazy(() =>
    skillsSchema
      .optional()
      .describe("In a list, an entry with a slash, or a leading `.` or `~`, is a source; others form an allow-list."),
  ),
  git_master: z.lazy(() =>
    section("The `git-master` skill.", {
      commit_footer: z
        .union([z.boolean(), z.string()])
        .default(true)
        .describe("Adds a footer to commits. A string replaces its text."),
      include_co_authored_by: flag(true, "Adds a `Co-authored-by: Sisyphus` trailer."),
    }),
  ),
  browser_automation_engine: z.lazy(() =>
    section("Browser automation.", {
      provider: z.enum(["playwright", "agent-browser"]).default("playwright").describe("Which skill is offered."),
    }),
  ),
  experimental: z.lazy(() =>
    section("Truncation, recovery and pruning.", {
      truncate_all_tool_outputs: flag(false, "Truncates every tool's output, not only searches and fetches."),
      aggressive_truncation: flag(false, "On overflow, cuts the largest outputs and retries before compacting."),
      auto_resume: flag(false, "Resumes once after repairing a thinking-block error."),
      dynamic_context_pruning: pruning,
    }),
  ),
  ralph_loop: z.lazy(() =>
    section("`/ralph-loop`.", {
      enabled: flag(false, "Whether the loop commands run."),
      default_max_iterations: integer(100, [1, 1000], "The cap on passes, counting the first."),
      state_dir: text("A folder for loop state, from the project root. Unset, it is under `~/.omo/`."),
    }),
  ),
  claude_code: z.lazy(() =>
    section("What is read from Claude Code's files.", {
      mcp: flag(true, "Its MCP servers."),
      commands: flag(true, "Its commands."),
      skills: flag(true, "Its skills."),
      agents: flag(true, "Its agents."),
      hooks: flag(true, "Its hooks."),
      plugins: flag(true, "Its plugins."),
      plugins_override: z
        .record(z.string(), z.boolean())
        .default({})
        .describe("Switches a plugin on or off, by `name` or `name@marketplace`."),
    }),
  ),
  lsp: z.lazy(() =>
    z
      .record(
        z.string(),
        z.strictObject({
          command: z.array(z.string()).optional().describe("The program and its arguments."),
          extensions: z.array(z.string()).optional().describe("The file extensions that it serves, such as `.ts`."),
          env: z.record(z.string(), z.string()).optional().describe("More environment variables."),
          initialization: z.record(z.string(), z.unknown()).optional().describe("Its initialization options."),
          priority: z.number().optional().describe("The highest wins among servers for one extension."),
          disabled: disableSwitch("Removes it."),
        }),
      )
      .default({})
      .describe("Language servers, by name."),
  ),
  comment_checker: z.lazy(() =>
    section("The warning about needless comments.", {
      custom_prompt: text("Replaces the warning. `{{comments}}` becomes the comments found."),
    }),
  ),
  notification: z.lazy(() =>
    section("Desktop notices.", { force_enable: flag(false, "Sends them even beside another notifier plugin.") }),
  ),
  auto_update: z.lazy(() => flag(true, "Tells you of a newer version, checking at most daily.")),
};

export const settingsSchema = z.strictObject(settingsShape);

const blocks = {
  "[opencode]": z.lazy(() => settingsSchema.optional().describe("Settings for the OpenCode plugin alone.")),
  "[codex]": z.lazy(() => settingsSchema.optional().describe("Settings for the Codex plugin alone.")),
  "[native]": z.lazy(() => settingsSchema.optional().describe("Settings for the standalone `omo` alone.")),
};

/** A whole `omo.jsonc`. */
export const configFileSchema = z.strictObject({
  ...settingsShape,
  ...blocks,
  profiles: z.lazy(() =>
    z
      .record(z.string(), z.strictObject({ ...settingsShape, ...blocks }))
      .optional()
      .describe("Named sets of settings and blocks. `OMO_PROFILE` picks one."),
  ),
});
