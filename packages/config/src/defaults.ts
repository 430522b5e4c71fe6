// Generated from the schema by `pnpm --filter @omo/config generate`, so that a start need not build all of it.
// biome-ignore format: generated
export const DEFAULTS = {
  "agents": {},
  "categories": {},
  "sisyphus_agent": {
    "disabled": false,
    "default_builder_enabled": false,
    "planner_enabled": true,
    "replace_plan": true
  },
  "runtime_fallback": {
    "enabled": true,
    "retry_on_errors": [
      429,
      500,
      502,
      503,
      504
    ],
    "max_fallback_attempts": 3,
    "cooldown_seconds": 60,
    "timeout_seconds": 30,
    "notify_on_fallback": true
  },
  "disabled_agents": [],
  "disabled_commands": [],
  "disabled_hooks": [],
  "disabled_mcps": [],
  "disabled_skills": [],
  "disabled_tools": [],
  "hashline_edit": false,
  "background_task": {
    "defaultConcurrency": 5,
    "providerConcurrency": {},
    "modelConcurrency": {},
    "staleTimeoutMs": 180000,
    "maxDepth": 3
  },
  "tmux": {
    "enabled": false,
    "layout": "main-vertical",
    "main_pane_size": 60,
    "main_pane_min_width": 120,
    "agent_pane_min_width": 40
  },
  "git_master": {
    "commit_footer": true,
    "include_co_authored_by": true
  },
  "browser_automation_engine": {
    "provider": "playwright"
  },
  "experimental": {
    "truncate_all_tool_outputs": false,
    "aggressive_truncation": false,
    "auto_resume": false,
    "dynamic_context_pruning": {
      "enabled": false,
      "notification": "detailed",
      "turn_protection": {
        "enabled": true,
        "turns": 3
      },
      "protected_tools": [
        "task",
        "todowrite",
        "todoread",
        "lsp_rename",
        "session_read",
        "session_write",
        "session_search"
      ],
      "strategies": {
        "deduplication": {
          "enabled": true
        },
        "supersede_writes": {
          "enabled": true,
          "aggressive": false
        },
        "purge_errors": {
          "enabled": true,
          "turns": 5
        },
        "mask_old_outputs": {
          "enabled": false,
          "turns": 10
        }
      }
    }
  },
  "ralph_loop": {
    "enabled": false,
    "default_max_iterations": 100
  },
  "claude_code": {
    "mcp": true,
    "commands": true,
    "skills": true,
    "agents": true,
    "hooks": true,
    "plugins": true,
    "plugins_override": {}
  },
  "lsp": {},
  "comment_checker": {},
  "notification": {
    "force_enable": false
  },
  "auto_update": true,
  "skills": {
    "sources": [],
    "enable": [],
    "disable": [],
    "definitions": {}
  }
};
