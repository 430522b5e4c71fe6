import { join } from "node:path";
import { annotate, createEditor, type Edit } from "@omo/hashline";
import { seeded } from "./random.ts";

/** Replaces the lines from `first` through `last`, counted from 0. With `last` before `first`, it inserts. */
export interface Intent {
  first: number;
  last: number;
  lines: readonly string[];
  slip?: number;
  forged?: boolean;
}

/** Sends the edits. Resolves with their diff, or with undefined when they are rejected. */
export type Send = () => Promise<string | undefined>;

/** One file in memory, with an editor that has seen nothing yet. */
export interface OpenFile {
  /** Shows the file. The function returned writes a call, as a model would from what it was shown. */
  read(): Promise<(intents: readonly Intent[]) => Send>;
  overwrite(content: string): Promise<void>;
  content(): Promise<string>;
}

export interface Contender {
  open(content: string): Promise<OpenFile>;
  annotate(content: string): string;
}

/** A plain name keeps the peer's syntax repairs out of its figures. */
const NAME = "a.txt";

/** Turns intents into edits, with the anchors that `shown` has. */
export function editsFor(shown: string, intents: readonly Intent[], invent: () => string = String): Edit[] {
  const rows = shown.split("\n");
  return intents.map(({ first, last, lines, slip = 0, forged }) => {
    const anchor = (line: number): string =>
      `${line + 1 + slip}#${forged ? invent() : /#(\w+)/.exec(rows[line] ?? "")?.[1]}`;
    const at = anchor(first);
    if (last < first) return { op: "insert_before", at, lines };
    return { op: "replace", at, to: last > first ? anchor(last) : undefined, lines };
  });
}

export function omo(): Contender {
  const random = seeded(1);
  const invent = (): string => String.fromCharCode(random.int(97, 122), random.int(97, 122));
  return {
    annotate: (content) => annotate(content).text,
    async open(content): Promise<OpenFile> {
      let stored: Uint8Array = Buffer.from(content);
      async function write(_: string, bytes: Uint8Array): Promise<void> {
        stored = bytes;
      }
      const editor = createEditor({ root: "/project", storage: { read: async () => stored, write } });
      return {
        overwrite: (text) => write(NAME, Buffer.from(text)),
        content: async () => Buffer.from(stored).toString(),
        async read(): ReturnType<OpenFile["read"]> {
          const { text } = await editor.read(NAME);
          // A disk gives new bytes for each read, so that comparing them with the snapshot is real work.
          stored = Buffer.from(stored);
          return (intents) => {
            const edits = editsFor(text, intents, invent);
            return async () => {
              const result = await editor.edit(NAME, edits);
              return result.ok ? result.diff : undefined;
            };
          };
        },
      };
    },
  };
}

function peerPatch({ first, last, lines, slip = 0 }: Intent): string {
  const range = `${first + 1 + slip}.=${last + 1 + slip}`;
  if (lines.length === 0) return `CUT ${range}`;
  return `PUT ${last < first ? `<${first + 1}` : range}:\n${lines.map((line) => `+${line}`).join("\n")}`;
}

/** `@oh-my-pi/hashline`, which runs only on Bun, with the native diff that comes with it. */
export async function ohMyPi(modules: string): Promise<Contender> {
  const load = (name: string): string => join(modules, "@oh-my-pi", name);
  const peer = await import(load("hashline/src/index.ts"));
  const { structuredPatchHunks } = await import(load("pi-natives/native/index.js"));
  const random = seeded(1);
  return {
    annotate: (content) => peer.formatNumberedLines(content),
    async open(content): Promise<OpenFile> {
      const fs = new peer.InMemoryFilesystem();
      const snapshots = new peer.InMemorySnapshotStore({ maxTotalBytes: 2 ** 28 });
      const patcher = new peer.Patcher({ fs, snapshots });
      await fs.writeText(NAME, content);

      async function send(patch: string): Promise<string> {
        const [{ before, after }] = (await patcher.apply(peer.Patch.parse(patch))).sections;
        return structuredPatchHunks(before, after, 3)
          .map(({ lines }: { lines: string[] }) => lines.join("\n"))
          .join("\n");
      }

      return {
        overwrite: (text) => fs.writeText(NAME, text),
        content: () => fs.readText(NAME),
        async read(): ReturnType<OpenFile["read"]> {
          const shown = snapshots.record(NAME, await fs.readText(NAME));
          return (intents) => {
            const tag = intents[0]?.forged ? random.int(0x1000, 0xffff).toString(16).toUpperCase() : shown;
            const patch = `[${NAME}#${tag}]\n${intents.map(peerPatch).join("\n")}`;
            return () => send(patch).catch(() => undefined);
          };
        },
      };
    },
  };
}
