import type { Effect, Rule } from "@omo/core";
import type { PermissionSource, WrittenPermissions } from "../config.ts";
import { entriesOf, own } from "../records.ts";
import type { Layer } from "./layer.ts";
import type { Reach } from "./reach.ts";
import { hideRules, rulesOf } from "./rules.ts";

const STRICTNESS: Readonly<Record<Effect, number>> = { allow: 0, ask: 1, deny: 2 };
/** A host may ask for these where no rule says otherwise, as for reading a `.env` file. */
const ASKED_BY_DEFAULT = ["external_directory", "doom_loop"];

/** What may carry rules in a layer: its top, and each agent by name. */
function holdersOf({ settings }: Layer): [agent: string | undefined, holder: WrittenPermissions][] {
  return [[undefined, settings], ...entriesOf(settings.agents)];
}

function sourceOf(layers: readonly Layer[], origin: Layer["origin"], tightenOnly: boolean): PermissionSource {
  let rules: Rule[] = [];
  const agents: Record<string, Rule[]> = {};
  for (const [agent, holder] of layers.flatMap(holdersOf)) {
    const more = rulesOf(holder);
    if (more.length === 0) continue;
    if (agent === undefined) rules = [...rules, ...more];
    else agents[agent] = [...(own(agents, agent) ?? []), ...more];
  }
  return { origin, tightenOnly, rules, agents };
}

/** Errs towards yes: it compares permissions, not patterns. */
function loosenessBeside(
  user: PermissionSource,
  denialsOnly: boolean,
): (permission: string, effect: Effect) => boolean {
  const family = (name: string): string => (name.includes("*") ? "*" : name.replace(/^(write|patch)$/, "edit"));
  const strictest = new Map<string, number>();
  for (const { permission, effect } of [user.rules, ...Object.values(user.agents)].flat()) {
    strictest.set(family(permission), Math.max(strictest.get(family(permission)) ?? 0, STRICTNESS[effect]));
  }
  const overall = [...strictest.values()].reduce((a, b) => Math.max(a, b), 0);
  return (permission, effect) => {
    const name = family(permission);
    const named = Math.max(strictest.get(name) ?? 0, strictest.get("*") ?? 0, Number(ASKED_BY_DEFAULT.includes(name)));
    const users = name === "*" ? overall : named;
    return STRICTNESS[effect] < users && (!denialsOnly || users === STRICTNESS.deny);
  };
}

function describeRules(layer: Layer): string[] {
  return holdersOf(layer).flatMap(([agent, holder]) =>
    rulesOf(holder).map(
      ({ permission, pattern, effect }) =>
        `${effect} ${permission} ${JSON.stringify(pattern)}${agent === undefined ? "" : ` for the agent ${agent}`}`,
    ),
  );
}

/** A project's rules follow the user's once they are trusted. Until then they are a source that can only tighten. */
function sourcesFrom(origin: Layer["origin"], all: readonly Layer[], { trust, places }: Reach): PermissionSource[] {
  const layers = all.filter((layer) => layer.origin === origin);
  // OpenCode decides by its own files when to ask, trusted or not. Only a denial of the user's is ours to uphold.
  const hostAsks = origin === places.edition;
  const user = sourceOf(
    layers.filter((layer) => layer.owner === "user"),
    origin,
    hostAsks,
  );
  const projects = layers.filter((layer) => layer.owner === "project");
  const project = sourceOf(projects, origin, true);
  const loosens = loosenessBeside(user, hostAsks);
  const rules = [project.rules, ...Object.values(project.agents)].flat();
  const opensEnvFile = ({ permission, pattern, effect }: Rule): boolean =>
    origin === "omo" && permission === "read" && effect === "allow" && pattern.includes(".env");
  if (!rules.some((rule) => loosens(rule.permission, rule.effect) || opensEnvFile(rule))) {
    return hostAsks ? [sourceOf(layers, origin, true)] : [user, project];
  }

  const verdicts = projects
    .map((layer) => ({ kind: "permissions", file: layer.file, runs: describeRules(layer) }))
    .map((item) => item.runs.length === 0 || trust.allows(item));
  if (verdicts.every(Boolean)) return [sourceOf(layers, origin, hostAsks)];
  for (const [, holder] of projects.flatMap(holdersOf)) hideRules(holder, loosens);
  return [user, project];
}

/** The parts of tools that each agent's last list leaves it. A project's list never widens the user's. */
function narrowedSources(layers: readonly Layer[]): PermissionSource[] {
  return ["user", "project"].map((owner) => {
    const lists = layers
      .filter((layer) => layer.owner === owner)
      .flatMap((layer) => Object.entries(layer.narrowed ?? {}));
    const agents = Object.fromEntries([...new Map(lists)].filter(([, rules]) => rules.length > 0));
    return { origin: "omo", tightenOnly: true, rules: [], agents };
  });
}

export function permissionSources(layers: readonly Layer[], reach: Reach): PermissionSource[] {
  const sources = [...sourcesFrom("omo", layers, reach), ...sourcesFrom("opencode", layers, reach)];
  return [...sources, ...narrowedSources(layers)].filter(
    ({ rules, agents }, index) => index === 0 || rules.length > 0 || Object.keys(agents).length > 0,
  );
}
