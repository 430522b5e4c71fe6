import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import type { Problem } from "@omo/config";
import { errorMessage } from "@omo/core";

const MAX_FOLDERS = 200_000;
const SKIPPED = new Set([".git", "node_modules", ".venv", "__pycache__"]);

export interface WalkOptions {
  /** How many folders down to look. */
  depth: number;
  /** Chooses among Markdown files, by the path from the top with forward slashes. */
  selects(path: string): boolean;
  /** Whether a link may be followed to where it leads. */
  follows(link: string, target: string): boolean;
  problems: Problem[];
}

interface Folder {
  path: string;
  real: string;
  /** From the top, ending in a slash. */
  route: string;
  depth: number;
}

export interface FoundFile {
  file: string;
  mcpFile?: string;
}

/**
 * The skill files below a folder, deepest first, so that of two with one id the nearer comes later. Each real folder is
 * entered once, which makes loops of links harmless; glob libraries either follow them or skip linked skills.
 */
export function walk(top: string, { depth, selects, follows, problems }: WalkOptions): FoundFile[] {
  const found: (FoundFile & { depth: number })[] = [];
  const seen = new Set<string>();
  const linked: Folder[] = [];
  const report = (file: string, message: string, kind: Problem["kind"] = "file"): void =>
    void problems.push({ kind, file, key: "", message });

  function targetOf(link: string): { real: string; stats: Pick<Dirent, "isFile" | "isDirectory"> } | undefined {
    try {
      return { real: realpathSync.native(link), stats: statSync(link) };
    } catch {
      if (link.endsWith(".md") || !link.slice(top.length + 1).includes(sep))
        report(link, "This link leads nowhere.", "notice");
      return undefined;
    }
  }

  function entriesOf({ path }: Folder): Dirent[] {
    try {
      return readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      report(path, `Not searched for skills: ${errorMessage(error)}.`);
      return [];
    }
  }

  function descend(folder: Folder, name: string, target: string | undefined): void {
    if (folder.depth >= depth || SKIPPED.has(name)) return;
    const path = folder.path + sep + name;
    const below = {
      path,
      real: target ?? folder.real + sep + name,
      route: `${folder.route}${name}/`,
      depth: folder.depth + 1,
    };
    if (!target) visit(below);
    // A link to a folder above would take in everything beside the source.
    else if (!folder.real.startsWith(target.endsWith(sep) ? target : target + sep) && follows(path, target))
      linked.push(below);
  }

  function mcpFileIn({ path }: Folder, entries: readonly Dirent[]): string | undefined {
    const entry = entries.find(({ name }) => name === "mcp.json");
    const file = entry && path + sep + entry.name;
    if (!file || !entry.isSymbolicLink()) return file;
    const link = targetOf(file);
    return link && follows(file, link.real) ? file : undefined;
  }

  function take(folder: Folder, name: string, target: string | undefined, beside: readonly Dirent[]): void {
    const file = folder.path + sep + name;
    const has = (other: string): boolean => beside.some((entry) => entry.name === other);
    if (name.endsWith(".md") && selects(folder.route + name)) {
      if (target && !follows(file, target)) return;
      found.push({ file, mcpFile: name === "SKILL.md" ? mcpFileIn(folder, beside) : undefined, depth: folder.depth });
    } else if (folder.depth === 1 && /^skill\.md$/i.test(name) && !has("SKILL.md")) {
      report(file, "Rename this file to SKILL.md to make it a skill.", "notice");
    }
  }

  function visit(folder: Folder): void {
    if (seen.has(folder.real) || seen.size > MAX_FOLDERS) return;
    seen.add(folder.real);
    const entries = entriesOf(folder);
    for (const entry of entries) {
      const link = entry.isSymbolicLink() ? targetOf(folder.path + sep + entry.name) : undefined;
      const stats = link?.stats ?? entry;
      if (stats.isDirectory()) descend(folder, entry.name, link?.real);
      else if (stats.isFile()) take(folder, entry.name, link?.real, entries);
    }
  }

  const start = existsSync(top) ? targetOf(top) : undefined;
  if (start && follows(top, start.real)) linked.push({ path: top, real: start.real, route: "", depth: 0 });
  for (const folder of linked) visit(folder);
  if (seen.size > MAX_FOLDERS) report(top, `Only its first ${MAX_FOLDERS} folders were searched for skills.`);
  return found.sort((a, b) => b.depth - a.depth);
}
