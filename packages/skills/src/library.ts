import { existsSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { leaves, type Problem, realPath, type SkillDefinition, type TrustItem } from "@omo/config";
import { type HostSkill, omoHome } from "@omo/core";
import { readSkill } from "./read-skill.ts";
import { scanFolder } from "./scan.ts";
import type { CatalogueScanner } from "./scan-catalogue.ts";
import { fieldsOf, fileOf, idOf, namesOf, type Skill } from "./skill.ts";
import { inProject, isCatalogue, type Place, type Source, throughProject } from "./sources.ts";

export interface LibraryOptions {
  place: Place;
  /** From low to high: of two skills with one id, the later wins. */
  sources: readonly Source[];
  /** Below every other. */
  builtIn?: readonly Skill[];
  /** Above every other. One with no `template` or `from` patches the skill of its id. */
  definitions?: Readonly<Record<string, SkillDefinition>>;
  /** Whether the user wrote this definition's `template`, whose snippets then need no trust. */
  isOwnTemplate?(id: string): boolean;
  /** When not empty, the only ids that load. */
  enable?: readonly string[];
  disable?: readonly string[];
  /** Whether the user has trusted a link out of the project. Without it, none is followed. */
  allows?(item: TrustItem): boolean;
}

export interface Shelf {
  /** The enabled skills, sorted by id. */
  skills: readonly Skill[];
  /** By id or alias. */
  find(id: string): Skill | undefined;
  /** Whether the host knows this skill too. */
  isHosts(skill: Skill): boolean;
  /** Every id and alias, disabled or not. */
  names: readonly string[];
  problems: readonly Problem[];
}

export interface Library {
  /** Searches once, or `anew`. The skills that a host knows join ours, each once. */
  shelf(options?: { hostSkills?: readonly HostSkill[]; anew?: boolean }): Promise<Shelf>;
  /** Ends any download. */
  close(): void;
}

interface Found {
  skills: Skill[];
  /** The ids that need no entry in `enable`. */
  passed: Set<string>;
  problems: Problem[];
}

/** Our own skill from the same file. */
function twinOf(file: string, byId: ReadonlyMap<string, Skill>): Skill | undefined {
  const twin = byId.get(idOf(file));
  const ours = twin && fileOf(twin);
  return ours && (ours === file || realPath(ours) === realPath(file)) ? twin : undefined;
}

/** Anything else that a project names as a skill may be a file that it cannot otherwise read, such as `.env`. */
const isSkillFile = (path: string): boolean => /(\.(mdx?|markdown|txt)|[/\\]\.?mcp\.json)$/i.test(path);

const isReplaceable = (skill: Skill | undefined): boolean => !skill || skill.source === "built-in";

export function openLibrary(options: LibraryOptions): Library {
  const { place, sources, builtIn = [], definitions = {}, enable = [], disable = [], allows } = options;
  const closing = new AbortController();
  let catalogues: Promise<CatalogueScanner> | undefined;
  let found: Promise<Found> | undefined;

  /** A host keeps the skills of its catalogues in the cache, and a project may have named the catalogue. */
  const isUsers = (file: string): boolean =>
    !leaves(place.home, file) &&
    !throughProject(file, place) &&
    leaves(place.env.XDG_CACHE_HOME || join(place.home, ".cache"), file);

  const mayFollow = (link: string, target: string): boolean =>
    (inProject(target, place) && (isSkillFile(target) || statSync(target).isDirectory())) ||
    allows?.({ kind: "skill link", file: link, runs: [target] }) === true;

  /** The user's own config, or a host, can name a path in the project too. */
  const mayRead = (file: string): boolean =>
    existsSync(file) && (!throughProject(file, place) || mayFollow(file, realPath(file)));

  async function scan(given: Source): Promise<Found> {
    const problems: Problem[] = [];
    const configured = !given.optional && !isCatalogue(given);
    const source = configured && throughProject(given.path, place) ? { ...given, project: true } : given;
    // A project's source that lies outside it was itself trusted when it was configured.
    const trusted = configured && given.project && !inProject(given.path, place);
    const follows = (link: string, target: string): boolean =>
      (trusted && !leaves(source.path, target)) || mayFollow(link, target);
    if (isCatalogue(source)) {
      const cache = join(omoHome(place.home), "cache", "skills");
      catalogues ??= import("./scan-catalogue.ts").then(({ catalogueScanner }) =>
        catalogueScanner(cache, closing.signal),
      );
    }
    const skills = await (isCatalogue(source) && catalogues
      ? (await catalogues).scan(source, problems)
      : scanFolder(source, { problems, follows }));
    return { skills, problems, passed: new Set(source.passesEnable ? skills.map(({ id }) => id) : []) };
  }

  async function search(): Promise<Found> {
    const scans = await Promise.all(sources.map(scan));
    return {
      skills: scans.flatMap(({ skills }) => skills),
      problems: scans.flatMap(({ problems }) => problems),
      passed: new Set(scans.flatMap(({ passed }) => [...passed])),
    };
  }

  function fromFile(file: string, problems: Problem[]): Skill | undefined {
    if (existsSync(file) && statSync(file).isFile()) {
      const skill = readSkill(file, problems);
      const mcpFile = file.endsWith(`${sep}SKILL.md`) ? join(file, "..", "mcp.json") : undefined;
      return (
        skill && {
          ...skill,
          project: !isUsers(file),
          mcpFile: mcpFile && mayRead(mcpFile) ? mcpFile : undefined,
        }
      );
    }
    problems.push({ kind: "file", file, key: "", message: "This skill was left out: there is no such file." });
    return undefined;
  }

  /** A host may call a skill by the name in its front matter, which then becomes an alias. */
  function addHosts(byId: Map<string, Skill>, hostSkills: readonly HostSkill[], problems: Problem[]): Set<string> {
    const known = new Set<string>();
    for (const { id, description, from } of hostSkills) {
      const twin = "file" in from ? twinOf(from.file, byId) : undefined;
      known.add(twin?.id ?? id);
      if (twin && id !== twin.id) byId.set(twin.id, { ...twin, aliases: [...namesOf(twin).slice(1), id] });
      if (twin || !isReplaceable(byId.get(id))) continue;
      const skill = "file" in from ? fromFile(from.file, problems) : { source: "host", content: from };
      if (skill) byId.set(id, { description, ...skill, id });
    }
    return known;
  }

  function define(byId: Map<string, Skill>, problems: Problem[]): void {
    for (const [id, { template, from, disable: _, ...written }] of Object.entries(definitions)) {
      const inline: Skill | undefined =
        template === undefined
          ? undefined
          : { id, source: "config", content: { body: template }, project: !options.isOwnTemplate?.(id) };
      const file = from && (!existsSync(from) || mayRead(from)) ? from : undefined;
      const base = inline ?? (file ? fromFile(file, problems) : byId.get(id));
      if (base) byId.set(id, { ...base, id, ...fieldsOf(written) });
    }
  }

  return {
    async shelf({ hostSkills = [], anew = false } = {}): Promise<Shelf> {
      if (anew || !found) found = search();
      const { skills: scanned, passed, problems: met } = await found;
      const problems = [...met];
      const byId = new Map([...builtIn, ...scanned].map((skill) => [skill.id, skill]));
      const hosts = addHosts(byId, hostSkills, problems);
      define(byId, problems);

      const all = [...byId.values()]
        // An alias that is another skill's id means that skill.
        .map((skill) =>
          skill.aliases ? { ...skill, aliases: skill.aliases.filter((name) => !byId.has(name)) } : skill,
        )
        .sort((a, b) => (a.id < b.id ? -1 : 1));
      const off = new Set([...disable, ...Object.keys(definitions).filter((id) => definitions[id]?.disable)]);
      const on = new Set([...enable, ...passed]);
      const skills = all.filter((skill) => {
        const names = namesOf(skill);
        return !names.some((name) => off.has(name)) && (enable.length === 0 || names.some((name) => on.has(name)));
      });
      const byName = new Map(skills.flatMap((skill) => namesOf(skill).map((name) => [name, skill])));
      return {
        skills,
        problems,
        names: all.flatMap(namesOf),
        find: (id) => byName.get(id),
        isHosts: ({ id }) => hosts.has(id),
      };
    },
    close: () => closing.abort(),
  };
}
