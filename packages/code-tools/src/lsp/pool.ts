import { readFile } from "node:fs/promises";
import { type Confine, type Machine, unconfined } from "../programs.ts";
import { withHeaderLanguage } from "./clangd.ts";
import { type Connection, connect } from "./connection.ts";
import { type Document, type Documents, type Read, trackDocuments } from "./documents.ts";
import { type Launch, launchFor, workspaceOf } from "./launch.ts";
import { type ServerSettings, serversFrom } from "./servers.ts";

export interface LanguageServerOptions extends Machine {
  servers?: Readonly<Record<string, ServerSettings>>;
  /** A server that takes longer for one job counts as hung, and is stopped. */
  timeoutMs?: number;
  idleMs?: number;
}

export interface Caller {
  /** The top folder of the copy of the project that the file is in. */
  root?: string;
  read?: Read;
  confine?: Confine;
  signal?: AbortSignal;
  /** The job leads to writes, so every file is looked at, whatever the system has reported. */
  edits?: boolean;
}

/** A server that is up to date with the disk, with one file open. */
export interface OpenFile {
  path: string;
  workspace: string;
  document: Document;
  connection: Connection;
  documents: Documents;
  read: Read;
}

export interface LanguageServers {
  /** Starts the file's server if need be. Its jobs run one at a time. */
  withFile<Result>(path: string, caller: Caller, job: (file: OpenFile) => Promise<Result>): Promise<Result>;
  stop(): Promise<void>;
}

interface Slot {
  queue: Promise<unknown>;
  running?: Pick<OpenFile, "connection" | "documents">;
  idle?: NodeJS.Timeout;
}

/** While it lives, a sandbox may keep stand-ins for the paths that it protects in the project. */
const CONFINED_IDLE_MS = 120_000;

function interruptible<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const interrupt = (): void => reject(new Error("Interrupted."));
    signal?.addEventListener("abort", interrupt);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", interrupt));
  });
}

export function createLanguageServers(options: LanguageServerOptions): LanguageServers {
  const { timeoutMs = 90_000, idleMs = 600_000 } = options;
  const servers = serversFrom(options.servers);
  const slots = new Map<string, Slot>();
  let isStopped = false;

  async function current(
    slot: Slot,
    launch: Launch,
    workspace: string,
    read: Read,
    edits?: boolean,
  ): Promise<Required<Slot>["running"]> {
    const { running } = slot;
    if (running && !running.connection.isGone() && (await running.documents.refresh(read, edits)) !== "restart")
      return running;
    void running?.connection.stop();
    if (isStopped) throw new Error("omo is closing.");
    const connection = connect(withHeaderLanguage(launch, workspace), workspace, {
      ...options.env,
      ...launch.server.env,
    });
    slot.running = { connection, documents: trackDocuments(connection, workspace, options) };
    return slot.running;
  }

  return {
    async withFile<Result>(path: string, caller: Caller, job: (file: OpenFile) => Promise<Result>): Promise<Result> {
      const { root = options.root, read = readFile, confine = unconfined, signal } = caller;
      const found = launchFor(path, servers, options);
      const launch = { ...found, argv: confine(found.argv) };
      const restMs = launch.argv.length > found.argv.length ? Math.min(idleMs, CONFINED_IDLE_MS) : idleMs;
      const workspace = workspaceOf(path, root, launch.server);
      // The sandbox is part of the arguments, so no caller gets a server with more rights than its own.
      const key = JSON.stringify([workspace, launch.server.name, launch.argv, launch.initialization]);
      const slot = slots.get(key) ?? { queue: Promise.resolve() };
      slots.set(key, slot);

      async function run(): Promise<Result> {
        signal?.throwIfAborted();
        clearTimeout(slot.idle);
        let isHung = false;
        const limit = setTimeout(() => {
          isHung = true;
          void slot.running?.connection.stop();
        }, timeoutMs);
        try {
          const { connection, documents } = await current(slot, launch, workspace, read, caller.edits);
          await connection.capabilities;
          const document = await documents.open(path, read);
          await connection.loaded();
          return await job({ path, workspace, document, connection, documents, read });
        } catch (error) {
          if (!isHung) throw error;
          throw new Error(
            `The ${launch.server.name} language server gave no answer in ${timeoutMs / 1000} s, and was stopped.`,
          );
        } finally {
          clearTimeout(limit);
          slot.idle = setTimeout(() => {
            void slot.running?.connection.stop();
            slot.running = undefined;
          }, restMs).unref();
        }
      }

      const work = slot.queue.then(run);
      slot.queue = work.catch(() => {});
      return interruptible(work, signal);
    },
    async stop(): Promise<void> {
      isStopped = true;
      await Promise.all([...slots.values()].map(({ running }) => running?.connection.stop()));
    },
  };
}
