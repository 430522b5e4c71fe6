import { isRecord, type Problem } from "@omo/config";
import { errorMessage } from "@omo/core";
import * as z from "zod";

export type Environment = Readonly<Record<string, string | undefined>>;

/** As written: variables are filled in only when it connects. */
export type Endpoint =
  | { transport: "stdio"; command: string; args: string[]; env: Record<string, string>; cwd?: string }
  /** `guessed` when the entry names no type, so that SSE is tried too. */
  | { transport: "http" | "sse"; url: string; headers: Record<string, string>; guessed?: boolean };

export interface Origin {
  /** `built-in`, or the file that defines it. */
  source: string;
  /** It came with a project, so it needs the user's trust. */
  project?: boolean;
  /** Names become `prefix:name`. */
  prefix?: string;
  /** More `${NAME}`s, such as a plugin's folder. */
  variables?: Readonly<Record<string, string>>;
}

export interface Server extends Omit<Origin, "prefix"> {
  name: string;
  endpoint: Endpoint;
  /** A few words for the model, where the name does not say enough. */
  about?: string;
  /** Holds for all its tools, whatever they say of themselves. */
  readOnly?: boolean;
  /** The common tool whose settings cover its tools too. */
  like?: string;
  /** Runs just before it starts. */
  prepare?(): void;
  /** For one request. */
  timeoutMs?: number;
}

export interface Definitions {
  servers: Server[];
  /** The names of entries that are switched off. */
  off: string[];
  problems: Problem[];
}

const TRANSPORTS: Readonly<Record<string, Endpoint["transport"]>> = {
  stdio: "stdio",
  local: "stdio",
  http: "http",
  streamablehttp: "http",
  remote: "http",
  sse: "sse",
};

/** Other clients' keys, without which a server does not work as its user expects. */
const UNSUPPORTED = {
  "Use `permission` rules to limit its tools": ["includeTools", "excludeTools", "disabledTools"],
  "Name its variables in `env`": ["envFile"],
  "Give it a key in `headers`, or configure it in the host": ["headersHelper", "oauth"],
};

const adviceOn = (entry: Record<string, unknown>): string[] =>
  Object.entries(UNSUPPORTED).flatMap(([advice, keys]) =>
    keys.filter((key) => Object.keys(entry[key] ?? {}).length > 0).map((key) => `\`${key}\` has no effect. ${advice}.`),
  );

const entrySchema = z.lazy(() => {
  const text = z.union([z.string(), z.number(), z.boolean()], "expected text").transform(String);
  const table = z.record(z.string(), text).nullish();
  return z.object({
    type: z.string().nullish(),
    command: z.union([z.string(), z.array(text)], "expected text or a list").nullish(),
    args: z.array(text).nullish(),
    env: table,
    environment: table,
    cwd: z.string().nullish(),
    url: z.string().nullish(),
    headers: table,
    timeout: z.coerce.number("expected a number of milliseconds").nonnegative().optional(),
  });
});

/** Some clients count it in seconds, and no server answers in less than one. */
const millisecondsOf = (timeout: number | undefined): number | undefined =>
  timeout ? Math.min(timeout < 1000 ? timeout * 1000 : timeout, 2 ** 31 - 1) : undefined;

function readEntry(entry: unknown): Pick<Server, "endpoint" | "timeoutMs"> {
  const { data, error } = entrySchema.safeParse(entry);
  if (!data) throw new Error(error.issues.map(({ path, message }) => [...path, message].join(": ")).join("; "));
  const { type, url, timeout } = data;
  const cwd = data.cwd ?? undefined;
  const [command, ...args] = [data.command ?? [], data.args ?? []].flat();
  const transport = type
    ? TRANSPORTS[type.toLowerCase().replace(/[-_\s]/g, "")]
    : url && !data.command
      ? "http"
      : "stdio";
  const timeoutMs = millisecondsOf(timeout);
  if (typeof transport !== "string") throw new Error(`its type is "${type}", and omo speaks stdio, http and sse`);
  if (transport === "stdio") {
    if (!data.command || !command) throw new Error(type ? "it has no `command`" : "it has no `command` or `url`");
    return { timeoutMs, endpoint: { transport, command, args, env: { ...data.environment, ...data.env }, cwd } };
  }
  if (!url) throw new Error("it has no `url`");
  const guessed = !type || type === "remote";
  return { timeoutMs, endpoint: { transport, url, headers: data.headers ?? {}, guessed } };
}

const isEntry = (value: unknown): boolean =>
  isRecord(value) && [value.command, value.url].some((field) => field !== undefined && !isRecord(field));

/** Reads a map of servers, with or without its `mcpServers` wrapper. A bad entry is reported and left out. */
export function readServers(data: unknown, { prefix, ...origin }: Origin): Definitions {
  const found: Definitions = { servers: [], off: [], problems: [] };
  const report = (key: string, message: string): void =>
    void found.problems.push({ kind: "invalid", file: origin.source, key, message });
  const wrapper = ["mcpServers", "servers"].find((key) => isRecord(data) && key in data && !isEntry(data[key]));
  const table = wrapper && isRecord(data) ? data[wrapper] : data;
  if (!isRecord(table)) {
    if (table != null) report(wrapper ?? "", "Expected MCP servers by name.");
    return found;
  }
  for (const [key, entry] of Object.entries(table).filter(([key]) => !/^(\$|\/\/|_comment)/.test(key))) {
    const name = prefix ? `${prefix}:${key}` : key;
    try {
      if (!isRecord(entry)) throw new Error("expected an object with `command` or `url`");
      if (`${entry.disabled}` === "true" || `${entry.enabled}` === "false") found.off.push(name);
      else {
        found.servers.push({ ...origin, name, ...readEntry(entry) });
        for (const message of adviceOn(entry))
          found.problems.push({ kind: "notice", file: origin.source, key, message });
      }
    } catch (error) {
      report(key, `This MCP server was left out: ${errorMessage(error)}.`);
    }
  }
  return found;
}
