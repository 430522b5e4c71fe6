import { basename } from "node:path";
import { FileChangeType } from "vscode-languageserver-protocol/node";
import { type Machine, onPath } from "../programs.ts";
import { textOf } from "../source-text.ts";
import { assumesC, isCpp } from "./clangd.ts";
import { type Connection, uriOf } from "./connection.ts";
import { extensionOf, languageIdOf } from "./servers.ts";
import { type DiskChange, dependencyFolders, stampOf, trackFiles } from "./workspace-files.ts";

export type Read = (path: string) => Promise<Uint8Array>;

export interface Document {
  uri: string;
  text: string;
  version: number;
  stamp: number | undefined;
}

/** Keeps a server's picture of the files the same as the disk. */
export interface Documents {
  open(path: string, read: Read): Promise<Document>;
  close(path: string): void;
  isOpen(path: string): boolean;
  /** The workspace's files in this server's languages. */
  sources(): string[];
  /** Tells the server what changed. After `restart`, only a new server is sure to be right. */
  refresh(read: Read, everywhere?: boolean): Promise<"same" | "changed" | "restart">;
}

const MAX_OPEN = 200;
const MAX_BYTES = 16 * 2 ** 20;
const CHANGE_TYPES = {
  created: FileChangeType.Created,
  changed: FileChangeType.Changed,
  deleted: FileChangeType.Deleted,
};

export function trackDocuments(connection: Connection, workspace: string, machine: Machine): Documents {
  const { extensions, markers = [], family } = connection.launch.server;
  const serves = (path: string): boolean => extensions.includes(extensionOf(path));
  const configures = (name: string): boolean =>
    markers.includes(name) || (family === "typescript" && /^tsconfig\..*\.json$/.test(name));
  const tracked = trackFiles(workspace, (name) => serves(name) || configures(name));
  void connection.ended.then(tracked.close);
  const documents = new Map<string, Document>();
  const pythons = family === "pyright" ? ["python3", "python"].flatMap((name) => onPath(name, machine)) : [];
  const dependencies = (): string => dependencyFolders(workspace, pythons).map(stampOf).join();
  const installed = dependencies();
  let version = 0;

  function outdates(changed: readonly DiskChange[], isWatching: boolean): boolean {
    // These two take in such changes only after a delay, and give no sign of it.
    const lags = family === "typescript" || family === "pyright";
    if (lags && dependencies() !== installed) return true;
    const isNewsFor = (path: string): boolean =>
      family === "typescript" || (assumesC(connection.launch) && isCpp(path));
    const isDeep = ({ path, kind }: DiskChange): boolean =>
      kind === "deleted" || (kind === "created" && isNewsFor(path)) || configures(basename(path));
    return (lags || !isWatching) && (changed.length > MAX_OPEN || changed.some(isDeep));
  }

  function close(path: string): void {
    if (documents.delete(path)) connection.notify("textDocument/didClose", { textDocument: { uri: uriOf(path) } });
  }

  async function open(path: string, read: Read): Promise<Document> {
    const stamp = stampOf(path);
    const bytes = await read(path);
    if (bytes.length > MAX_BYTES) throw new Error(`${path} is over 16 MB, too large for a language server.`);
    const [text, uri, old] = [textOf(bytes), uriOf(path), documents.get(path)];
    const document = { uri, text, stamp, version: old?.text === text ? old.version : ++version };
    const textDocument = { uri, version: document.version };
    if (!old) {
      connection.notify("textDocument/didOpen", {
        textDocument: { ...textDocument, languageId: languageIdOf(path), text },
      });
    } else if (old.text !== text) {
      connection.notify("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
      connection.notify("textDocument/didSave", { textDocument: { uri } });
    }
    if (old?.text !== text) connection.published.clear();
    documents.delete(path);
    documents.set(path, document);
    return document;
  }

  return {
    open,
    close,
    sources: () => tracked.paths().filter(serves),
    isOpen: (path) => documents.has(path),
    async refresh(read, everywhere): ReturnType<Documents["refresh"]> {
      const changed = await tracked.changes(everywhere);
      const stale = [...documents].flatMap(([path, { stamp }]) => (stamp === stampOf(path) ? [] : path));
      const isWatching = connection.registered.has("workspace/didChangeWatchedFiles");
      if (outdates(changed, isWatching)) return "restart";

      for (const path of [...documents.keys()].slice(0, -MAX_OPEN)) close(path);
      if (changed.length + stale.length === 0) return "same";
      connection.published.clear();
      const edited = changed.length > MAX_OPEN ? [] : changed.map(({ path }) => path).filter(serves);
      for (const path of new Set([...stale, ...edited])) await open(path, read).catch(() => close(path));
      if (isWatching) {
        const events = changed.map(({ path, kind }) => ({ uri: uriOf(path), type: CHANGE_TYPES[kind] }));
        connection.notify("workspace/didChangeWatchedFiles", { changes: events });
      }
      return "changed";
    },
  };
}
