import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseJsonc } from "@omo/config";
import { defineStore, errorMessage } from "@omo/core";
import * as z from "zod";

const MEGABYTE = 2 ** 20;
const LIMITS = { indexMegabytes: 5, fileMegabytes: 10, totalMegabytes: 200, files: 1000, skills: 10_000 };
const PARALLEL = 8;
const DAY = 86_400_000;

const entrySchema = z.object({
  name: z.string(),
  version: z.union([z.string(), z.number()]).nullish(),
  files: z.array(z.string()),
});
const manifests = defineStore(
  1,
  z.object({ skills: z.array(z.object({ name: z.string(), folder: z.string().regex(/^\w+$/), main: z.string() })) }),
);

type Entry = z.output<typeof entrySchema>;
type Cached = NonNullable<ReturnType<typeof manifests.read>>["skills"][number];

export interface Catalogue {
  /** The main file of each skill in the cache. Undefined when the catalogue was never fetched. */
  cached(): string[] | undefined;
  /** Brings the cache up to date, and returns what went wrong. A skill that fails keeps its earlier version. */
  refresh(signal: AbortSignal): Promise<string[]>;
}

const digest = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 20);

/** One name in a path, which means the same on every system and in a URL. */
const isPlain = (part: string): boolean => /^[^\\/:*?"<>|\p{Cc}]+$/u.test(part) && !/[. ]$|%(2e|2f|5c)/i.test(part);

function mainFileOf({ name, files }: Entry): string {
  const odd = isPlain(name) ? files.find((file) => !file.split("/").every(isPlain)) : name;
  if (odd !== undefined) throw new Error(`${JSON.stringify(odd)} is not a plain path inside its folder`);
  if (files.length > LIMITS.files) throw new Error(`it has more than the limit of ${LIMITS.files} files`);
  const main = ["SKILL.md", `${name}.md`].find((file) => files.includes(file));
  if (!main) throw new Error(`its files include neither SKILL.md nor ${name}.md`);
  return main;
}

/** Redirects are followed only within the catalogue's origin. */
async function get(url: URL, init: RequestInit, hops = 5): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: "manual" });
  if (response.ok) return response;
  await response.body?.cancel();
  const location = response.headers.get("location");
  if (!location || hops === 0) throw new Error(`HTTP ${response.status} for ${url.pathname}`);
  const next = new URL(location, url);
  if (next.origin !== url.origin) throw new Error(`${url.pathname} redirects to another site`);
  return get(next, init, hops - 1);
}

function downloader(address: string, signal: AbortSignal): (path: string[], megabytes: number) => Promise<Buffer> {
  const base = new URL(address);
  const login =
    base.username && Buffer.from(decodeURIComponent(`${base.username}:${base.password}`)).toString("base64");
  const headers = login ? { Authorization: `Basic ${login}` } : undefined;
  const folder = base.pathname.replace(/\/(index\.json)?$/, "");
  let total = 0;
  return async (path, megabytes) => {
    const url = new URL(`${base.origin}${folder}/${path.map(encodeURIComponent).join("/")}${base.search}`);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (await get(url, { signal, headers })).body ?? []) {
      size += chunk.length;
      total += chunk.length;
      if (size > megabytes * MEGABYTE) throw new Error(`${path.at(-1)} is larger than the limit of ${megabytes} MB`);
      if (total > LIMITS.totalMegabytes * MEGABYTE)
        throw new Error(`the catalogue is larger than the limit of ${LIMITS.totalMegabytes} MB`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  };
}

function entriesIn(index: Buffer): unknown[] {
  const { data, problems } = parseJsonc(new TextDecoder().decode(index), "index.json");
  const broken = problems.find(({ kind }) => kind === "file");
  if (broken) throw new Error(`index.json is not JSON, at line ${broken.line}`);
  const { skills } = Object(data);
  if (!Array.isArray(skills)) throw new Error('index.json has no "skills" list');
  if (skills.length > LIMITS.skills) throw new Error(`it lists more than the limit of ${LIMITS.skills} skills`);
  return skills;
}

/**
 * Each version of a skill has a folder of its own, which appears only when it is whole, and one atomic write of the
 * manifest switches to it. So a crash, or a second process, never sees half an update.
 */
export function openCatalogue(url: string, cacheFolder: string): Catalogue {
  const home = join(cacheFolder, digest(url));
  const manifest = join(home, "manifest.json");

  function readManifest(): Cached[] | undefined {
    try {
      return manifests.read(manifest)?.skills;
    } catch {
      // It is only a cache, and the next refresh writes it again.
      return undefined;
    }
  }

  async function install(entry: Entry, download: ReturnType<typeof downloader>): Promise<Cached> {
    const { name, files, version } = entry;
    // With no version to say when it changes, it is fetched once a day.
    const cached = {
      name,
      main: mainFileOf(entry),
      folder: digest([name, files, version ?? Math.floor(Date.now() / DAY)]),
    };
    const folder = join(home, cached.folder);
    if (existsSync(join(folder, name, cached.main))) return cached;
    mkdirSync(home, { recursive: true });
    const draft = mkdtempSync(join(home, "draft-"));
    try {
      for (const file of files) {
        const bytes = await download([name, ...file.split("/")], LIMITS.fileMegabytes);
        const target = join(draft, name, file);
        mkdirSync(dirname(target), { recursive: true });
        writeFileSync(target, bytes, { mode: bytes.toString("latin1", 0, 2) === "#!" ? 0o755 : 0o644 });
      }
      if (existsSync(join(folder, name, cached.main))) return cached;
      rmSync(folder, { recursive: true, force: true });
      renameSync(draft, folder);
      return cached;
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }

  /** The version before stays, for a session that is using it; so does what another process may be writing. */
  function tidy(kept: readonly Cached[]): void {
    const names = new Set(["manifest.json", ...kept.map(({ folder }) => folder)]);
    for (const path of readdirSync(home).flatMap((name) => (names.has(name) ? [] : join(home, name)))) {
      const changed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - changed > DAY) rmSync(path, { recursive: true, force: true });
    }
  }

  async function update(signal: AbortSignal, failures: string[]): Promise<void> {
    const download = downloader(url, signal);
    const entries = entriesIn(await download(["index.json"], LIMITS.indexMegabytes));
    const before = readManifest();
    const results: (Cached | undefined)[] = [];
    const queue = entries.entries();
    async function work(): Promise<void> {
      for (const [at, written] of queue) {
        const { name = `number ${at + 1}` } = Object(written);
        try {
          const { data } = entrySchema.safeParse(written);
          if (!data) throw new Error('it needs a "name" and a list of "files"');
          results[at] = await install(data, download);
        } catch (error) {
          failures.push(`The skill ${name} was not fetched: ${errorMessage(Object(error).cause ?? error)}.`);
          results[at] = before?.find((each) => each.name === name);
        }
      }
    }
    await Promise.all(Array.from({ length: PARALLEL }, work));
    const skills = results.filter((each) => each !== undefined);
    if (digest(skills) === digest(before ?? null)) return;
    manifests.write(manifest, { skills });
    tidy([...skills, ...(before ?? [])]);
  }

  return {
    cached: () => readManifest()?.map(({ folder, name, main }) => join(home, folder, name, main)),
    async refresh(signal): Promise<string[]> {
      const failures: string[] = [];
      await update(signal, failures).catch((error) => {
        const outcome = readManifest() ? "so its cached skills are used" : "so its skills are missing";
        failures.push(`The catalogue was not fetched, ${outcome}: ${errorMessage(error.cause ?? error)}.`);
      });
      return failures;
    },
  };
}
