import type { Feature } from "@omo/core";
import type { Setup } from "../setup.ts";

/** It waits for the end of the first turn, so that it never delays a start. */
export function autoUpdateChecker({ config, release, home, services: { host } }: Setup): Feature | undefined {
  if (!config.auto_update || !release) return undefined;
  let isAsked = false;
  return {
    name: "auto-update-checker",
    onEvent({ type }, session): void {
      if (type !== "idle" || isAsked || !host.attended?.(session)) return;
      isAsked = true;
      import("../update-check.ts")
        .then(({ checkDaily }) => checkDaily(release, home))
        // Being offline is no news.
        .then(
          (news) => news && host.notify(news),
          () => {},
        );
    },
  };
}
