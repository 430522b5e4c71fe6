import { appendFile, cp, mkdir, readFile, realpath, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { inBatches } from "@omo/core";
import { fields, type Git, gitIn, joinFields, line } from "./git.ts";
import { linkPackages } from "./link-packages.ts";
import { listFiles, lstatIfThere } from "./list-files.ts";

export interface Repository {
  top: string;
  gitDir: string;
  objectFormat: string;
  head?: string;
}

/**
 * A work tree that borrows the project's git objects but has refs, a stash and an index of its own, which
 * `git worktree add` would share. Nothing is written to the project's repository.
 */
export interface Checkout {
  /** Holds the two below. */
  folder: string;
  /** Where the child works. */
  tree: string;
  /** omo's own repository for that tree. The child can rewrite the one inside it, so omo never runs git there. */
  ledger: string;
}

export interface Change {
  /** From the top of the repository, with forward slashes. */
  path: string;
  before?: Version;
  after?: Version;
}

export interface Version {
  /** The same for the same bytes. */
  id: string;
  mode: string;
  bytes: Buffer;
}

/** Files go in and out byte for byte, and no filter runs. */
const VERBATIM = "* -text -eol -filter -ident -working-tree-encoding\n";

export async function findRepository(cwd: string): Promise<Repository> {
  const git = gitIn(cwd);
  const [facts, head, isIgnored] = await Promise.all([
    git(["rev-parse", "--show-toplevel", "--git-common-dir", "--show-object-format"]).catch((error) => {
      throw new Error(`isolate needs a git repository; call again without it. ${error.message}`);
    }),
    git(["rev-parse", "--verify", "--quiet", "HEAD"]).then(line, () => undefined),
    git(["check-ignore", "--quiet", "."]).then(Boolean, () => false),
  ]);
  const [top = "", gitDir = "", objectFormat = ""] = line(facts).split(/\r?\n/);
  const here = await realpath(cwd);
  if (isIgnored && here !== resolve(top)) {
    throw new Error(
      `The git repository in ${top} ignores this folder, so isolate cannot copy it; call again without it.`,
    );
  }
  return { top: resolve(top), gitDir: resolve(here, gitDir), objectFormat, head };
}

export function checkoutAt(folder: string, top: string): Checkout {
  return { folder, tree: join(folder, "tree", basename(top)), ledger: join(folder, "ledger") };
}

async function createGitDir(gitDir: string, tree: string, source: Repository, lenders: string[]): Promise<void> {
  await gitIn(tree, gitDir)(["init", "--quiet", "--template=", `--object-format=${source.objectFormat}`]);
  const inherited = (name: string): Promise<string> => readFile(join(source.gitDir, name), "utf8").catch(() => "");
  const shallow = await inherited("shallow");
  await mkdir(join(gitDir, "info"), { recursive: true });
  await Promise.all([
    writeFile(join(gitDir, "objects/info/alternates"), lenders.map((each) => `${join(each, "objects")}\n`).join("")),
    writeFile(join(gitDir, "info/attributes"), VERBATIM),
    writeFile(join(gitDir, "info/exclude"), `${await inherited("info/exclude")}\n`),
    shallow && writeFile(join(gitDir, "shallow"), shallow),
  ]);
}

/** Makes the index hold exactly these files, and returns its tree. */
async function snapshot(git: Git, files: readonly string[]): Promise<string> {
  const kept = new Set(files);
  const gone = fields(await git(["ls-files", "-z"])).filter((file) => !kept.has(file));
  if (gone.length > 0) await git(["update-index", "--force-remove", "-z", "--stdin"], joinFields(gone));
  await git(["update-index", "--add", "--replace", "-z", "--stdin"], joinFields(files));
  return line(await git(["write-tree"]));
}

/** Fills the checkout with the project's files as they are now. Returns the tree to measure changes from. */
export async function fillCheckout({ tree, ledger }: Checkout, source: Repository): Promise<string> {
  const own = join(tree, ".git");
  await mkdir(tree, { recursive: true });
  const [files] = await Promise.all([
    listFiles(source.top),
    createGitDir(ledger, tree, source, [source.gitDir]),
    createGitDir(own, tree, source, [source.gitDir, ledger]),
  ]);
  const base = await snapshot(gitIn(source.top, ledger), files);
  const git = gitIn(tree, ledger);
  await git(["checkout-index", "--all", "--index"]);

  const parent = source.head ? ["-p", source.head] : [];
  const commit = line(await git(["commit-tree", "--no-gpg-sign", ...parent, "-m", "Uncommitted changes", base]));
  await gitIn(tree, own)(["update-ref", "HEAD", commit]);
  await cp(join(ledger, "index"), join(own, "index"), { preserveTimestamps: true });
  if ((await linkPackages(source.top, tree, files)).length > 0) {
    await Promise.all([ledger, own].map((gitDir) => appendFile(join(gitDir, "info/exclude"), "node_modules/\n")));
  }
  return base;
}

const DIFF = ["diff-tree", "-r", "--no-renames"];

const IGNORED = [
  "ls-files",
  "-z",
  "--others",
  "--ignored",
  "--exclude-standard",
  "--",
  ":(exclude,glob)**/node_modules/**",
];

/** The ignored files that hold what a removed file held. Without them, a move would come back as a deletion. */
async function movedOutOfSight(git: Git, tree: string, base: string, now: string): Promise<string[]> {
  const raw = fields(await git([...DIFF, "-z", "--diff-filter=D", base, now]));
  const ids = raw.flatMap((header, index) => (index % 2 === 0 && header.split(" ")[2]) || []);
  if (ids.length === 0) return [];
  const removed = [...(await readBlobs(git, ids)).values()];
  const moved = await inBatches(fields(await git(IGNORED)), async (name) => {
    const stats = lstatIfThere(join(tree, name));
    const alike = stats?.isFile() && stats.size > 0 ? removed.filter(({ length }) => length === stats.size) : [];
    const bytes = alike.length > 0 && (await readFile(join(tree, name)));
    return bytes && alike.some((each) => each.equals(bytes)) ? [name] : [];
  });
  return moved.flat();
}

export interface Measured {
  patch: Buffer;
  diff(): Promise<string>;
  changes(): Promise<Change[]>;
  /** The ignored files and folders that were made, which are no part of the changes. */
  ignored(): Promise<string[]>;
}

/** What was done in the checkout since `base`, committed or not. */
export async function measure({ tree, ledger }: Checkout, base: string): Promise<Measured> {
  const git = gitIn(tree, ledger);
  // A git that was killed leaves its lock, and nobody else uses this index.
  await rm(join(ledger, "index.lock"), { force: true });
  const files = await listFiles(tree, git);
  const visible = await snapshot(git, files);
  const moved = await movedOutOfSight(git, tree, base, visible);
  const now = moved.length > 0 ? await snapshot(git, [...files, ...moved]) : visible;

  async function ignored(): Promise<string[]> {
    const names = fields(await git(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]));
    // git also names a folder that is not ignored itself, when all that it holds is.
    return names.filter(
      (name, index) => !name.includes("node_modules/") && !(name.endsWith("/") && names[index + 1]?.startsWith(name)),
    );
  }

  async function changes(): Promise<Change[]> {
    const raw = fields(await git([...DIFF, "-z", base, now]));
    const entries = raw.flatMap((header, index) => {
      const [oldMode = "", newMode = "", oldId = "", newId = ""] = header.slice(1).split(" ");
      return index % 2 === 0 ? { path: raw[index + 1] ?? "", oldMode, newMode, oldId, newId } : [];
    });
    const blobs = await readBlobs(
      git,
      entries.flatMap(({ oldId, newId }) => [oldId, newId]),
    );
    const version = (mode: string, id: string): Version | undefined => {
      const bytes = blobs.get(id);
      return bytes && { id, mode, bytes };
    };
    return entries.map(({ path, oldMode, newMode, oldId, newId }) => ({
      path,
      before: version(oldMode, oldId),
      after: version(newMode, newId),
    }));
  }

  return {
    patch: await git([...DIFF, "--patch", "--binary", "--full-index", base, now]),
    diff: async () => (await git([...DIFF, "--patch", base, now])).toString(),
    changes,
    ignored,
  };
}

async function readBlobs(git: Git, ids: readonly string[]): Promise<Map<string, Buffer>> {
  // An id of zeros stands for no file.
  const wanted = [...new Set(ids)].filter((id) => /[^0]/.test(id));
  const output = await git(["cat-file", "--batch=%(objectsize)"], wanted.map((id) => `${id}\n`).join(""));
  const blobs = new Map<string, Buffer>();
  let at = 0;
  for (const id of wanted) {
    const start = output.indexOf("\n", at) + 1;
    const size = Number(output.toString("utf8", at, start));
    if (Number.isNaN(size)) throw new Error(`git has lost the object ${id}.`);
    blobs.set(id, output.subarray(start, start + size));
    at = start + size + 1;
  }
  return blobs;
}
