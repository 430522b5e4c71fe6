import type { Feature } from "@omo/core";
import type { Setup } from "../setup.ts";

export function startupToast({ team, release, services: { host } }: Setup): Feature | undefined {
  if (host.does?.includes("start-notice")) return undefined;
  let isShown = false;
  return {
    name: "startup-toast",
    onEvent({ type }, session): void {
      if (type !== "opened" || isShown || !host.attended?.(session)) return;
      isShown = true;
      host.notify(`omo${release ? ` ${release.version}` : ""} is on, with ${team.agents.length} agents.`);
    },
  };
}
