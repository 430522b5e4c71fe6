import type { Problem, TrustItem } from "@omo/config";
import { variablesOf } from "./resolve.ts";
import { redact, secretsInArgument, secretsOf } from "./secrets.ts";
import type { Definitions, Server } from "./server.ts";

export interface RegistryOptions {
  /** From low to high: of two servers with one name, the later wins. */
  layers: readonly (Definitions | readonly Server[])[];
  disabled?: readonly string[];
  /** Whether the user has trusted a project's server. Without it, none is. */
  allows?(item: TrustItem): boolean;
}

export interface Registry {
  /** Those that may be used. */
  servers: readonly Server[];
  /** They wait for trust, and until then replace nothing. */
  untrusted: readonly Server[];
  /** Of every server that was defined, disabled or not. */
  names: readonly string[];
  /** The environment variables that the usable servers name. */
  variables: readonly string[];
  problems: readonly Problem[];
}

/** A mask must not be a place to hide a command, a path, a variable or a site, so a value loses only its own keys. */
function masked(value: string, secrets: readonly string[]): string {
  const site = URL.canParse(value) ? new URL(value).host : "";
  const keys = secrets.filter((secret) => /^[\w+=!@#%.-]+$/.test(secret) && !site.includes(secret.toLowerCase()));
  return redact(value, keys);
}

/** What the user is asked to trust. Keys that are written out are masked, though the trust covers them too. */
export function trustItemOf({ name, source, endpoint }: Server): TrustItem {
  const quoted = (word: string): string => (/^\S+$/.test(word) ? word : JSON.stringify(word));
  const table = (entries: Record<string, string>, sign: string): string[] =>
    Object.entries(entries).map(([key, value]) => `with ${key}${sign}${masked(value, secretsOf(key, value))}`);
  const word = (argument: string, at: number, all: string[]): string =>
    masked(argument, secretsInArgument(argument, all[at - 1]));
  const runs =
    endpoint.transport === "stdio"
      ? [
          `${name}: ${[endpoint.command, ...endpoint.args.map(word)].map(quoted).join(" ")}`,
          ...table(endpoint.env, "="),
          ...(endpoint.cwd ? [`in ${endpoint.cwd}`] : []),
        ]
      : [`${name}: ${masked(endpoint.url, secretsOf("", endpoint.url))}`, ...table(endpoint.headers, ": ")];
  return { kind: "MCP server", file: source, runs, content: JSON.stringify(endpoint) };
}

const isDisabled = ({ name }: Server, disabled: readonly string[]): boolean =>
  disabled.includes(name) || disabled.includes(name.slice(name.indexOf(":") + 1));

/** Merges definitions. It connects to nothing. */
export function createRegistry({ layers, disabled = [], allows }: RegistryOptions): Registry {
  const definitions = layers.map(
    (layer): Definitions => ("off" in layer ? layer : { servers: [...layer], off: [], problems: [] }),
  );
  const stacks = new Map<string, Server[]>();
  for (const { servers, off } of definitions) {
    for (const server of servers) stacks.set(server.name, [server, ...(stacks.get(server.name) ?? [])]);
    for (const name of off) stacks.set(name, []);
  }
  const servers: Server[] = [];
  const untrusted: Server[] = [];
  for (const [top, ...below] of stacks.values()) {
    if (!top || isDisabled(top, disabled)) continue;
    const trusted = !top.project || allows?.(trustItemOf(top));
    const usable = trusted ? top : below.find(({ project }) => !project);
    if (!trusted) untrusted.push(top);
    if (usable) servers.push(usable);
  }
  return {
    servers,
    untrusted,
    names: [...stacks.keys()],
    variables: servers.flatMap(variablesOf),
    problems: definitions.flatMap(({ problems }) => problems),
  };
}
