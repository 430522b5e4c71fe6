import { basename } from "node:path";
import { PassThrough } from "node:stream";
import { startProcess } from "@omo/core/process";
import {
  type ClientCapabilities,
  type ConfigurationParams,
  createMessageConnection,
  type Diagnostic,
  type InitializeResult,
  type PublishDiagnosticsParams,
  type RegistrationParams,
  type ServerCapabilities,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver-protocol/node";
import { URI } from "vscode-uri";
import type { Launch } from "./launch.ts";

export const uriOf = (path: string): string => URI.file(path).toString();
/** Undefined for what is no file, such as a class in an archive. */
export const pathOf = (uri: string): string | undefined =>
  uri.startsWith("file:") ? URI.parse(uri).fsPath : undefined;

export interface Published {
  version?: number;
  diagnostics: Diagnostic[];
}

export interface Connection {
  launch: Launch;
  /** Rejects when the server does not start. */
  capabilities: Promise<ServerCapabilities>;
  /** The methods that the server asked for after it had started. */
  registered: Set<string>;
  /** The latest diagnostics that it pushed, by URI. */
  published: Map<string, Published>;
  /** It has ended. */
  isGone(): boolean;
  ended: Promise<unknown>;
  /** What it says is wrong with the workspace, which makes its answers partial. */
  trouble(): string | undefined;
  request<Result>(method: string, params: object): Promise<Result>;
  notify(method: string, params: object): void;
  /** Tests the condition after each message. Rejects when the server ends. */
  until(condition: () => unknown): Promise<void>;
  /** Until it has found the workspace's files, a server gives partial answers that look whole. */
  loaded(): Promise<void>;
  stop(): Promise<void>;
}

const CAPABILITIES: ClientCapabilities = {
  general: { positionEncodings: ["utf-16"] },
  window: { workDoneProgress: true },
  workspace: {
    configuration: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { documentChanges: true },
    symbol: {},
  },
  textDocument: {
    synchronization: { didSave: true },
    definition: { linkSupport: true },
    references: {},
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    rename: { prepareSupport: true },
    publishDiagnostics: { versionSupport: true },
    diagnostic: { dynamicRegistration: true },
  },
  experimental: { serverStatusNotification: true },
};
const PYRIGHT_LOADED = /^(Found \d+ source file|No source files found)/;
/** These servers log a crash of the process that does their work, and go on to answer with nothing. */
const WORKER_CRASH = /\[tsserver\] Exited/;
const STDERR_KEPT = 1500;
const TROUBLE_KEPT = 500;

export function connect(launch: Launch, workspace: string, env: NodeJS.ProcessEnv): Connection {
  const { server, initialization } = launch;
  const { child, ended, stop } = startProcess(launch.argv, { cwd: workspace, env });
  // A write to a server that has just died must not fail first, and hide why it died.
  const input = new PassThrough();
  input.pipe(child.stdin);
  const rpc = createMessageConnection(new StreamMessageReader(child.stdout), new StreamMessageWriter(input));
  const registered = new Set<string>();
  const published = new Map<string, Published>();
  const working = new Set<unknown>(server.family === "pyright" || server.family === "rust-analyzer" ? ["load"] : []);
  const waiting = new Set<() => void>();
  const pending = new Set<(error: Error) => void>();
  let failure: Error | undefined;
  let stderr = "";
  let trouble: string | undefined;

  function fail(why: string): void {
    failure ??= new Error(`The ${server.name} language server ${why}. ${stderr.trim()}`.trim());
    for (const reject of pending) reject(failure);
    rpc.dispose();
    void stop();
  }

  function whileAlive<Result>(work: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      pending.add(reject);
      work()
        .then(resolve, reject)
        .finally(() => pending.delete(reject));
    });
  }

  const request: Connection["request"] = (method, params) => whileAlive(() => rpc.sendRequest(method, params));
  const notify: Connection["notify"] = (method, params) =>
    void whileAlive(() => rpc.sendNotification(method, params)).catch(() => {});
  const until: Connection["until"] = (condition) =>
    whileAlive(
      () =>
        new Promise((resolve) => {
          const test = (): void => void (condition() && waiting.delete(test) && resolve());
          waiting.add(test);
          test();
        }),
    );

  function on<Params>(method: string, handle: (params: Params) => unknown): void {
    rpc.onNotification(method, (params: Params) => {
      handle(params);
      for (const test of waiting) test();
    });
  }

  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr = (stderr + text).slice(-STDERR_KEPT);
  });
  void ended.then(({ code, error }) => fail(error ? `did not start: ${error.message}` : `ended (exit code ${code})`));
  rpc.onError(([error]) => fail(`sent something unreadable: ${error.message}`));
  on<PublishDiagnosticsParams>("textDocument/publishDiagnostics", ({ uri, ...report }) =>
    published.set(URI.parse(uri).toString(), report),
  );
  on<{ token: unknown; value: { kind: string } }>("$/progress", ({ token, value }) =>
    value.kind === "end" ? working.delete(token) : value.kind === "begin" && working.add(token),
  );
  on<{ quiescent: boolean; health: string; message?: string }>("experimental/serverStatus", (status) => {
    trouble = status.health === "ok" ? undefined : status.message?.trim().slice(0, TROUBLE_KEPT);
    return status.quiescent ? working.delete("load") : working.add("load");
  });
  on<{ message: string }>("window/logMessage", ({ message }) => {
    if (PYRIGHT_LOADED.test(message)) working.delete("load");
    if (WORKER_CRASH.test(message)) fail(`crashed: ${message}`);
  });
  rpc.onRequest("workspace/configuration", ({ items }: ConfigurationParams) =>
    items.map(({ section }) => {
      const found = section?.split(".").reduce<unknown>((value, key) => Object(value)[key], initialization);
      return found ?? (section === server.command[0] ? initialization : null);
    }),
  );
  rpc.onRequest("client/registerCapability", ({ registrations }: RegistrationParams) => {
    for (const { method } of registrations) registered.add(method);
    return null;
  });
  // Edits go through permissions, so the server may not make its own.
  rpc.onRequest("workspace/applyEdit", () => ({ applied: false }));
  rpc.onRequest(() => null);
  rpc.listen();

  const uri = uriOf(workspace);
  const capabilities = request<InitializeResult>("initialize", {
    // A sandbox hides our process, and the server would take that for our end.
    processId: null,
    clientInfo: { name: "omo" },
    rootUri: uri,
    workspaceFolders: [{ uri, name: basename(workspace) }],
    initializationOptions: initialization,
    capabilities: CAPABILITIES,
  }).then(
    (result) => {
      notify("initialized", {});
      return result.capabilities;
    },
    (error) => {
      const advice = /mkdir|EROFS/.test(error.message)
        ? ". It needs a temporary folder, which a read-only sandbox denies"
        : "";
      fail(`did not start: ${error.message}${advice}`);
      // A version manager's stand-in is on the PATH even when the server is not installed.
      const isSuspect = server.install && !advice;
      throw isSuspect ? new Error(`${failure?.message}\nIf it is not fully installed: ${server.install}`) : failure;
    },
  );
  capabilities.catch(() => {});

  return {
    launch,
    capabilities,
    registered,
    published,
    request,
    notify,
    until,
    ended,
    trouble: () => trouble,
    isGone: () => failure !== undefined,
    loaded: () => until(() => working.size === 0),
    async stop(): Promise<void> {
      fail("was stopped");
      await stop();
    },
  };
}
