import { join } from "node:path";
import { EXECUTOR } from "@omo/agents";
import { type Feature, omoHome, type Session } from "@omo/core";
import { workflowFeatures } from "@omo/workflows/feature";
import type { Setup } from "../setup.ts";
import { isFreeToChange } from "./free-to-change.ts";

function whyLoopsAreOff({ config, hookEnabled }: Setup): string | undefined {
  if (!hookEnabled("ralph-loop")) return 'Loops are off. Take "ralph-loop" out of disabled_hooks to use them.';
  if (config.ralph_loop.enabled) return undefined;
  return 'Loops are off. To use them, add "ralph_loop": { "enabled": true } to ~/.omo/omo.jsonc.';
}

export function wireWorkflows(setup: Setup): Feature[] {
  const { config, team, home, services, permissions, hookEnabled } = setup;
  const { default_max_iterations, state_dir } = config.ralph_loop;

  function mayWork(session: Session): boolean {
    if (!isFreeToChange(team, session)) return false;
    // The user's own agent is read-only too when it can change nothing, by a tool, a command or a child.
    if (["edit", "write", "bash"].some((tool) => !permissions.hides({ tool }, session))) return true;
    const delegates = services.offers({ tool: "delegate_task", like: "task" }, session);
    return delegates && permissions.effectOf(session, "edit", "") !== "deny";
  }

  return workflowFeatures(
    {
      folder: join(omoHome(home), "workflows"),
      mayWork,
      loop: {
        off: whyLoopsAreOff(setup),
        defaultIterations: default_max_iterations,
        stateFolder: state_dir,
      },
      plan: {
        agent: team.find("atlas")?.mode === "subagent" || !team.find("atlas") ? team.defaultAgent : "atlas",
        executor: EXECUTOR,
        readers: ["prometheus", "atlas"],
        selects: hookEnabled("start-work"),
        continues: hookEnabled("atlas"),
        notepad: hookEnabled("sisyphus-junior-notepad"),
      },
      todos: hookEnabled("todo-continuation-enforcer"),
      keyword: hookEnabled("keyword-detector"),
      keeps: hookEnabled("compaction-context-injector"),
    },
    services,
  );
}
