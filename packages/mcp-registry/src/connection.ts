import type { Client, RequestOptions } from "@modelcontextprotocol/client";
import { errorMessage } from "@omo/core";
import type { Link } from "./connect.ts";
import type { Caution, Launch } from "./launch.ts";
import { type Resolved, resolveServer } from "./resolve.ts";
import { redact } from "./secrets.ts";
import type { Environment, Server } from "./server.ts";

const MINUTE = 60_000;
const SHOWN_ERROR_CHARACTERS = 1500;

export interface ConnectionOptions {
  /** Where a program starts. */
  cwd: string;
  env: Environment;
  /** Set when `cwd` is a project that the user may not trust. */
  caution?: Caution;
  /** For the handshake. A minute by default, since `npx` may have to install the server. */
  startMs?: number;
  /** For a request that reports no progress. Five minutes by default. */
  requestMs?: number;
  /** Disconnects after so long without a request. Never, by default. */
  idleMs?: number;
}

export interface Connection {
  server: Server;
  /** Connects if need be. A failure has a message without secrets, and the next use tries again. */
  use<Result>(
    work: (client: Client, options: RequestOptions) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result>;
  /** Its program was started away from the project, which is not trusted. */
  isOutside(): boolean;
  /** Asks for the trust that starting it would, so that `omo trust` can list it. Starts nothing. */
  askTrust(): Promise<void>;
  /** Masks this server's keys. */
  redact(text: string): string;
  /** The next use connects again. */
  close(): Promise<void>;
}

/** Gives up waiting, and leaves the work to those who share it. */
function until<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

function causeOf(error: unknown): string {
  const { cause, data } = Object(error);
  const inner = cause ?? data?.cause;
  return inner ? causeOf(inner) : errorMessage(error) || `${Object(error).code}`;
}

/** One server, which is started or contacted on first use. */
export function openConnection(server: Server, options: ConnectionOptions): Connection {
  const { cwd, env, caution, idleMs, startMs = MINUTE } = options;
  const timeout = server.timeoutMs ?? options.requestMs ?? 5 * MINUTE;
  let current: { link: Link; started: Promise<Client> } | undefined;
  let resolved: Resolved | undefined;
  let idle: NodeJS.Timeout | undefined;
  let outside = false;
  let users = 0;
  let closings = 0;

  const masked = (text: string): string => redact(text, resolved?.secrets ?? []);

  async function drop(link: Link | undefined): Promise<void> {
    if (current?.link === link) current = undefined;
    await link?.close().catch(() => {});
  }

  function close(): Promise<void> {
    closings++;
    clearTimeout(idle);
    return drop(current?.link);
  }

  function plan({ planLaunch }: typeof import("./launch.ts")): Launch {
    resolved = resolveServer({ ...server, variables: { CLAUDE_PROJECT_DIR: cwd, ...server.variables } }, env);
    const { endpoint } = resolved;
    return caution && endpoint.transport === "stdio" ? planLaunch(server, endpoint, cwd, caution) : { endpoint };
  }

  function start({ connect }: typeof import("./connect.ts"), launch: Launch): NonNullable<typeof current> {
    outside = launch.outside === true;
    server.prepare?.();
    launch.prepare?.();
    // The SDK's limit does not cover opening an event stream, so ours decides.
    const link: Link = connect(launch.endpoint, { cwd, timeoutMs: 2 * startMs, onClose: () => void drop(link) });
    const started = until(link.ready, AbortSignal.timeout(startMs));
    started.catch(() => drop(link));
    return { link, started };
  }

  function explain(error: unknown, link: Link | undefined, status: number | undefined): string {
    const { ending, stderr = "" } = link?.postMortem?.() ?? {};
    const { name, code } = Object(error);
    const late = name === "TimeoutError" ? startMs : code === "REQUEST_TIMEOUT" ? timeout : undefined;
    const refused =
      (status === 401 || status === 403) &&
      `it refused access (HTTP ${status}). It needs a key in \`headers\`; omo has no OAuth`;
    const cause = late ? `it did not answer within ${late / 1000} s` : (ending ?? (refused || causeOf(error)));
    return [
      `The MCP server ${server.name} failed: ${masked(cause)
        .slice(0, SHOWN_ERROR_CHARACTERS)
        .replace(/\.?\s*$/, "")}. Another call tries again.`,
      outside && "It was started outside the project, until the user allows more with `omo trust`.",
      resolved?.unset.length && `These variables are not set: ${resolved.unset.join(", ")}.`,
      stderr.trim() && `Its last output:\n${masked(stderr).trim().slice(-SHOWN_ERROR_CHARACTERS)}`,
    ]
      .filter(Boolean)
      .join("\n");
  }

  function watchIdle(): void {
    if (users > 0 || !idleMs || !current) return;
    clearTimeout(idle);
    idle = setTimeout(close, idleMs);
    idle.unref();
  }

  const use: Connection["use"] = async (work, signal = new AbortController().signal) => {
    const before = closings;
    const [sdk, launcher] = await Promise.all([import("./connect.ts"), import("./launch.ts")]);
    if (signal.aborted || closings !== before) throw new Error("Interrupted.");
    const reused = current !== undefined;
    let link: Link | undefined;
    users++;
    clearTimeout(idle);
    try {
      current ??= start(sdk, plan(launcher));
      link = current.link;
      const client = await until(current.started, signal);
      return await work(client, { signal, timeout, resetTimeoutOnProgress: true, onprogress: () => {} });
    } catch (error) {
      if (signal.aborted) throw new Error("Interrupted.");
      const { code } = Object(error);
      // A JSON-RPC error is an answer, from a server that is well.
      if (code < 0) throw new Error(masked(`${server.name}: ${errorMessage(error)}`));
      const status = sdk.statusOf(error);
      const message = explain(error, link, status);
      if (code !== "REQUEST_TIMEOUT" || users === 1) await drop(link);
      // The server has forgotten our session, so it ran nothing.
      if (reused && status === 404) return await use(work, signal);
      throw new Error(message);
    } finally {
      users--;
      watchIdle();
    }
  };

  // A definition that cannot be filled in starts nothing, and so needs no trust.
  const askTrust = (): Promise<void> =>
    import("./launch.ts").then(plan).then(
      () => {},
      () => {},
    );

  return { server, use, askTrust, isOutside: () => outside, redact: masked, close };
}
