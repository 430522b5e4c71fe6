import type { Services } from "@omo/core";
import { fakeHarness, fakeHost, fakeSession } from "@omo/testkit/fake";
import { agentFeatures } from "../src/feature.ts";
import { createTeam, type RoutedTeam } from "../src/index.ts";

export const serving = (...models) => ({
  models: async () => models.map((model) => (typeof model === "string" ? { id: model } : model)),
});

export function teamOf(settings = {}, hostOptions = {}, options = {}) {
  const host = fakeHost(hostOptions);
  return { host, team: createTeam({ settings, host, ...options }) };
}

export const parent = fakeSession({ model: "local/scripted" });

const FALLBACK = {
  enabled: true,
  retry_on_errors: [429, 500, 502, 503, 504],
  max_fallback_attempts: 3,
  cooldown_seconds: 60,
  timeout_seconds: 30,
  notify_on_fallback: true,
};

export async function running(settings, { fallback = {}, ...options } = {}) {
  let team: RoutedTeam;
  let services: Services;
  const harness = await fakeHarness(
    (given) => {
      services = given;
      team = createTeam({ settings, host: given.host });
      return agentFeatures(team, { ...FALLBACK, ...fallback }, given);
    },
    { session: { model: "local/scripted" }, ...options },
  );
  return { ...harness, team, services };
}
