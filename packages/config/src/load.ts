import type { Config, LoadOptions, Permissions } from "./config.ts";
import { DEFAULTS } from "./defaults.ts";
import { type AgentFile, agentLayer } from "./layers/agent-file.ts";
import { checkNames } from "./layers/check-names.ts";
import { type Layer, noFindings } from "./layers/layer.ts";
import { holdBackLoosening } from "./layers/loosening.ts";
import { createNormaliser } from "./layers/normalise.ts";
import { permissionSources } from "./layers/permission-sources.ts";
import { readLayers } from "./layers/read-layers.ts";
import { addsUp, mergeInto } from "./merge.ts";
import type { LegacyFile } from "./migrate/legacy.ts";
import { findPlaces } from "./paths.ts";
import type { Problem } from "./problem.ts";
import { type Data, entriesOf, isRecord, own, valueAt } from "./records.ts";
import { didYouMean } from "./spelling.ts";
import { openTrust, type Trust } from "./trust.ts";
import { ABSENT_BUILT_INS } from "./unsupported.ts";

export interface LoadedConfig {
  config: Config;
  /** The git top level, else the working folder. */
  root: string;
  home: string;
  /** Every file that was read, low to high. */
  files: string[];
  problems: Problem[];
  /** Another tool's files, from `moreAgents`. */
  borrowed: ReadonlySet<string>;
  /** Forms in OpenCode's own files that omo reads, but that make OpenCode 1 refuse to start. */
  hostAdvice: Problem[];
  /** The files of oh-my-openagent that were found. */
  legacy: LegacyFile[];
  permissions: Permissions;
  trust: Trust;
  /** The config as it would be without the project's files. */
  userConfig(): Config;
  /** The files that give a value of `config`; none for a default. */
  sourcesOf(path: readonly string[]): string[];
  /** A problem for each name in a list that is not among those that exist, which only its feature knows. */
  unknownNames(list: "disabled_commands" | "disabled_mcps" | "disabled_skills", known: readonly string[]): Problem[];
}

export type ConfigSoFar = Pick<LoadedConfig, "config" | "userConfig" | "root" | "home" | "trust" | "problems">;

export interface LoadExtras {
  /** More Markdown agents, such as Claude Code's, low to high and below all others. It sees the config without them. */
  moreAgents?(found: ConfigSoFar): readonly AgentFile[];
}

function merge(layers: readonly Layer[], permissions?: Permissions): Config {
  const merged = mergeInto({}, DEFAULTS);
  for (const { settings } of layers) mergeInto(merged, settings);
  const agents = merged.agents as Record<string, Data>;
  for (const { settings, file } of layers) {
    for (const [name] of entriesOf(settings.agents)) {
      const agent = agents[name] as Data;
      agent.source = file;
      agent.rules = own(permissions?.sources[0]?.agents, name) ?? [];
    }
  }
  for (const [, preset] of [...entriesOf(agents), ...entriesOf(merged.categories)]) preset.tools ??= {};
  return merged as unknown as Config;
}

function sourcesIn(layers: readonly Layer[], path: readonly string[]): string[] {
  const givers = layers.filter(({ settings }) => valueAt(settings, path) !== undefined);
  const many = addsUp(path) || isRecord(valueAt(givers.at(-1)?.settings, path));
  return [...new Set((many ? givers : givers.slice(-1)).map(({ file }) => file))];
}

/** Reads every layer. It never throws on a file's content, and writes nothing. */
export function loadConfig(options: LoadOptions, { moreAgents }: LoadExtras = {}): LoadedConfig {
  const places = findPlaces(options);
  const { root, home } = places;
  const findings = noFindings();
  const { problems, hostAdvice } = findings;
  const trust = openTrust(root, home, problems);
  const reach = { places, trust };
  const normalise = createNormaliser(reach);

  const { layers: written, legacy } = readLayers(reach, findings);
  const ours = written.map(normalise);
  holdBackLoosening(ours, trust);
  const userConfig = (): Config => merge(ours.filter(({ owner }) => owner === "user"));
  const ownProblems = problems.length;
  const more = moreAgents?.({ config: merge(ours), userConfig, root, home, trust, problems }) ?? [];
  const borrowed = new Set([...more, ...problems.slice(ownProblems)].map(({ file }) => file));
  const layers = [...more.flatMap((file) => agentLayer(file, reach, findings)).map(normalise), ...ours];
  if (more.length > 0) holdBackLoosening(layers, trust);

  const permissions = { sources: permissionSources(layers, reach), lost: [...findings.lost] };
  const config = merge(layers, permissions);
  checkNames(layers, config);
  return {
    config,
    root,
    home,
    files: [...findings.files],
    problems,
    borrowed,
    hostAdvice,
    legacy,
    permissions,
    trust,
    userConfig,
    sourcesOf: (path) => sourcesIn(layers, path),
    unknownNames: (list, known) =>
      layers.flatMap(({ settings, file }) =>
        ((settings[list] ?? []) as string[])
          .filter((name) => !known.includes(name) && !ABSENT_BUILT_INS[list].includes(name))
          .map((name) => ({
            kind: "unknown",
            file,
            key: list,
            message: `Nothing is named "${name}".${didYouMean(name, known)}`,
          })),
      ),
  };
}
