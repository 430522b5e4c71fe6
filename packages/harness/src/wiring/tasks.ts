import { lookAtFeature } from "@omo/agents/feature";
import { tasksFeature, tasksFolder } from "@omo/background-tasks/feature";
import { changesFolder, type Feature } from "@omo/core";
import type { Setup } from "../setup.ts";

export function wireTasks({ config, team, services, home, hookEnabled, permissions, skills }: Setup): Feature[] {
  const { tmux } = config;
  const panes = {
    layout: tmux.layout,
    mainPaneSize: tmux.main_pane_size,
    mainPaneMinWidth: tmux.main_pane_min_width,
    agentPaneMinWidth: tmux.agent_pane_min_width,
  };
  const tasks = tasksFeature(
    {
      ...config.background_task,
      team,
      loadSkills: skills.loadFor,
      folder: tasksFolder(home),
      journal: changesFolder(home),
      panes: tmux.enabled ? panes : undefined,
      notices: hookEnabled("background-notification"),
      retryHints: hookEnabled("delegate-task-retry"),
      allowEmpty: !hookEnabled("empty-task-response-detector"),
    },
    services,
  );
  const delegate = tasks.tools?.find(({ name }) => name === "delegate_task");
  if (!delegate) return [tasks];
  return [tasks, lookAtFeature(team, delegate, (session, agent) => permissions.effectOf(session, "task", agent))];
}
