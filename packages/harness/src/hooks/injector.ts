import { statSync } from "node:fs";
import { relative } from "node:path";
import { leaves, realPath } from "@omo/config";
import { type Action, type Feature, type Services, type Session, sessionState, type Tool } from "@omo/core";
import { inProject, touchedFiles } from "./touched-files.ts";

export interface Guide {
  path: string;
  /** For a file that has been read already. */
  text?: string;
  /** It is the user's own, not the project's. */
  isUsers?: boolean;
}

export interface InjectorOptions {
  name: string;
  on: readonly Action["kind"][];
  maxChars: number;
  guidesFor(file: string, session: Session): readonly Guide[] | Promise<readonly Guide[]>;
}

const MAX_BYTES = 4_000_000;

/** Adds the files that guide work on another file to the result that first touches it. */
export function injector({ name, on, maxChars, guidesFor }: InjectorOptions, services: Services): Feature {
  const told = sessionState(() => new Set<string>());
  const skipped = new Set<string>();

  function skip(path: string, why: string): undefined {
    if (!skipped.has(path)) services.host.notify(`The agent does not get ${path}: ${why}.`, "warning");
    skipped.add(path);
  }

  /** Under the rules for a read, so that a link cannot show the model what it may not see. */
  async function readInProject({ path, text }: Guide, session: Session): Promise<string | undefined> {
    const real = realPath(path);
    const stats = statSync(real, { throwIfNoEntry: false });
    if (leaves(realPath(session.root), real) || !stats?.isFile()) return undefined;
    if (stats.size > MAX_BYTES) return skip(path, `it is larger than ${MAX_BYTES / 1e6} MB`);
    const reader: Tool = {
      name: "read",
      description: "",
      parameters: {},
      actions: () => [{ kind: "read", path: real }],
      run: async (_, { files }) => ({ text: text ?? new TextDecoder().decode(await files.read(real)) }),
    };
    const result = await services.invoke(reader, { path }, session, new AbortController().signal);
    if (result.failed) return undefined;
    return result.text.includes("\0") ? skip(path, "it is not UTF-8 text; save it as UTF-8") : result.text;
  }

  async function render(guide: Guide, session: Session): Promise<string[]> {
    const text = (guide.isUsers ? guide.text : await readInProject(guide, session))?.replaceAll("\r\n", "\n").trim();
    if (!text) return [];
    const shown = text.length > maxChars ? `${text.slice(0, maxChars)}\n[Cut. Read the file for the rest.]` : text;
    const from = guide.isUsers ? guide.path : relative(session.cwd, guide.path);
    // A file cannot close its guide early, and so pass the rest off as omo's or the user's words.
    return [`<guide from=${JSON.stringify(from)}>\n${shown.replace(/<(?=\/guide)/gi, "&lt;")}\n</guide>`];
  }

  return {
    name,
    async afterTool(exchange, session): Promise<{ note: string } | undefined> {
      const seen = told.of(session);
      const notes: string[] = [];
      for (const file of touchedFiles(exchange, on, services.host).flatMap((path) => inProject(path, session.root))) {
        seen.add(file);
        const fresh = (await guidesFor(file, session)).filter(({ path }) => !seen.has(path));
        for (const { path } of fresh) seen.add(path);
        for (const guide of fresh) notes.push(...(await render(guide, session)));
      }
      return notes.length > 0 ? { note: notes.join("\n\n") } : undefined;
    },
    onEvent({ type }, session): void {
      if (type === "closed" || type === "compacted" || type === "rewound") told.forget(session);
    },
  };
}
