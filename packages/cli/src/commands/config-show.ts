import { sep } from "node:path";
import { describeProblems, describeUntrusted, EDITIONS, type LoadedConfig, printable } from "@omo/config";
import { loadFullConfig } from "@omo/harness/config";
import type { Command, Context } from "../command.ts";
import { formatTable } from "../table.ts";

const MAX_WIDTH = 60;
/** What the loader adds to an agent. */
const DERIVED = ["rules", "source"];

type Leaf = { path: string[]; value: unknown };

function leavesOf(value: unknown, path: string[] = []): Leaf[] {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return [{ path, value }];
  const isAgent = path.length === 2 && path[0] === "agents";
  return Object.entries(value)
    .filter(([key]) => !(isAgent && DERIVED.includes(key)))
    .flatMap(([key, field]) => leavesOf(field, [...path, key]));
}

/** This output gets pasted into bug reports. */
function withoutSecrets<Value>(config: Value): Value {
  const hide = (key: string, value: unknown): unknown => {
    if (typeof value !== "string") return value;
    if (/(?:key|token|secret|password)$/i.test(key) && !["allow", "ask", "deny"].includes(value)) return "***";
    return key === "path" ? value.replace(/^(https?:\/\/)[^/@]+@/i, "$1***@") : value;
  };
  return JSON.parse(JSON.stringify(config, hide));
}

function load({ cwd, home, env, edition, config }: Context, wanted: unknown): LoadedConfig {
  if (wanted === undefined) return config();
  const id = EDITIONS.find((known) => known === wanted);
  if (!id) throw new Error(`--edition takes ${EDITIONS.join(", ")}, not "${wanted}"`);
  return id === edition.id ? config() : loadFullConfig({ cwd, home, env, edition: id });
}

function describeConfig(loaded: LoadedConfig, leaves: (Leaf & { sources: string[] })[], all: boolean): string {
  const { home, files, problems, trust } = loaded;
  const short = (file: string): string => printable(file.startsWith(home + sep) ? `~${file.slice(home.length)}` : file);
  const rows = leaves
    .filter(({ sources }) => all || sources.length > 0)
    .map(({ path, value, sources }) => {
      const text = JSON.stringify(value);
      const shown = text.length > MAX_WIDTH && !all ? `${text.slice(0, MAX_WIDTH - 1)}…` : text;
      return [printable(`${path.join(".")} = ${shown}`), sources.map(short).join(", ") || "default"];
    });
  const described = describeProblems(problems, { all: true });
  return [
    files.length > 0 ? ["Files, low to high:", ...files.map(short)].join("\n  ") : "No config files.",
    formatTable(rows),
    !all && "Every other key has its default. --all lists those too, and cuts no value.",
    described && `Problems:\n${described.replace(/^/gm, "  ")}`,
    describeUntrusted(trust.items().filter(({ trusted }) => !trusted)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export const command: Command = {
  options: {
    edition: { type: "string", value: "name", description: `Whose block applies: ${EDITIONS.join(", ")}` },
    all: { type: "boolean", description: "List defaults too, and cut no value" },
    json: { type: "boolean", description: "Print JSON" },
  },
  run({ values }, context): undefined {
    const loaded = load(context, values.edition);
    const config = withoutSecrets(loaded.config);
    const leaves = leavesOf(config).map((leaf) => ({ ...leaf, sources: loaded.sourcesOf(leaf.path) }));
    if (!values.json) return void context.print(describeConfig(loaded, leaves, Boolean(values.all)));
    const set = leaves.filter(({ sources }) => sources.length > 0);
    const sources = Object.fromEntries(set.map(({ path, sources }) => [path.join("."), sources]));
    context.printJson({ config, files: loaded.files, problems: loaded.problems, sources });
  },
};
