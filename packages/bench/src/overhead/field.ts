import { type HostName, hosts, type ModelRequest, type RealHost, type Tree } from "@omo/testkit";
import { type Contender, contendersOn, installContenders, openContender } from "../contenders.ts";
import { added, type Conditions, type Estimate, type Table, type Topic } from "../frame/index.ts";

/** One contender on one host, in a HOME that has been used once. */
export interface Entry {
  contender: Contender;
  host: RealHost;
  /** The first request of that run. */
  request: ModelRequest;
  /** How long that run took, with every cache empty. */
  coldMs: number;
}

export interface Field {
  entries: readonly Entry[];
  find(host: HostName, contender: Contender): Entry | undefined;
  /** What an entry adds to its bare host. */
  overBare(entry: Entry | undefined, samples: (entry: Entry) => readonly number[]): Estimate | undefined;
}

interface FieldOptions {
  files?: Tree;
  /** Leaves out those that would only repeat another's figure. */
  includes?(host: HostName, contender: Contender): boolean;
}

export const label = ({ host, contender }: Entry): Table["rows"][number] => ({ Host: host.name, With: contender });

/** Neither Codex's tool style nor the edit tool changes how a host starts. */
export const startsDifferently = (host: HostName, contender: Contender): boolean =>
  host !== "codex-code-mode" && contender !== "omo with hashline_edit";

function fieldOf(entries: readonly Entry[]): Field {
  const find: Field["find"] = (name, contender) =>
    entries.find((entry) => entry.host.name === name && entry.contender === contender);
  return {
    entries,
    find,
    overBare(entry, samples): Estimate | undefined {
      const bare = entry && find(entry.host.name, "bare");
      return entry && bare && entry !== bare ? added(samples(entry), samples(bare)) : undefined;
    },
  };
}

/** A host says nothing when a plugin fails to load. */
export function requireLoaded({ host, contender }: Entry, request: ModelRequest, bare: ModelRequest | undefined): void {
  if (contender === "oh-my-openagent" && host.name === "opencode1" && !request.system.includes("Sisyphus")) {
    throw new Error(`${contender} ran without its orchestrator.`);
  }
  // Scratch paths differ from host to host, but not in length.
  if (contender === "bare" || request.system.length !== bare?.system.length) return;
  throw new Error(`${contender} did not load on ${host.name}.`);
}

/** A topic that compares omo with the bare hosts and the peers. */
export function fieldTopic(
  { files, includes = () => true }: FieldOptions,
  measure: (field: Field, conditions: Conditions) => Promise<Table>,
): Topic {
  return {
    prepare: installContenders,
    async run(conditions): Promise<Table[]> {
      const opened: RealHost[] = [];
      const entries: Entry[] = [];
      const field = fieldOf(entries);
      try {
        for (const name of hosts()) {
          for (const contender of contendersOn(name, conditions.peers).filter((each) => includes(name, each))) {
            const host = await openContender(name, contender, { files });
            opened.push(host);
            const { sent, startedAt, endedAt } = await host.run({});
            const entry = { contender, host, request: sent("main", 0), coldMs: endedAt - startedAt };
            requireLoaded(entry, entry.request, field.find(name, "bare")?.request);
            entries.push(entry);
          }
        }
        return [await measure(field, conditions)];
      } finally {
        for (const host of opened) await host.close();
      }
    },
  };
}
