import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileTaskStore, tasksFolder } from "@omo/background-tasks";
import { type Folder, type HostName, installed, type RealHost, type Tree, temporaryFolder } from "@omo/testkit";
import { type Contender, openContender } from "../contenders.ts";
import { skillCollection } from "../skill-collection.ts";

export const SIZES = ["small", "large"] as const;
export type Size = (typeof SIZES)[number];

const COUNTS = {
  small: { skills: 2, agents: 1, commands: 1, rules: 1, plans: 1, tasks: 2 },
  large: { skills: 300, agents: 100, commands: 200, rules: 100, plans: 100, tasks: 3000 },
};
const VERSIONS = { rxjs: "7.8.2", eslint: "9.39.1", pyright: "1.1.414", typescript: "5.9.3" };
/** A package, a path in it, and where that goes in the project. */
const CODE: Record<Size, [keyof typeof VERSIONS, string, string][]> = {
  small: [["rxjs", "src/internal/util", "src/internal/util"]],
  large: [
    ["rxjs", "src", "src"],
    ["rxjs", "dist/cjs", "builds/cjs"],
    ["rxjs", "dist/esm", "builds/esm"],
    ["eslint", "lib", "lint"],
    ["pyright", "dist/typeshed-fallback", "stubs"],
    ["typescript", "lib/lib.dom.d.ts", "types/dom.d.ts"],
  ],
};
const PROSE = "Check the change against the team's conventions, and say what is left to do.\n".repeat(40);

export const installCode = (): Promise<unknown> =>
  Promise.all(Object.entries(VERSIONS).map(([name, version]) => installed(name, version)));

const numbered = (count: number, file: (n: number) => [string, string]): Tree =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));

function usersFiles(size: Size): Tree {
  const { skills, agents, commands } = COUNTS[size];
  return {
    ...skillCollection(skills, ".agents/skills"),
    ...numbered(agents, (n) => [
      `.claude/agents/reviewer-${n}.md`,
      `---\nname: reviewer-${n}\ndescription: Reviews changes to service ${n}.\ntools: Read, Grep\n---\n${PROSE}`,
    ]),
    ...numbered(commands, (n) => [
      `.claude/commands/review-${n}.md`,
      `---\ndescription: Review service ${n}\nargument-hint: "[topic]"\n---\nReview $ARGUMENTS.\n${PROSE}`,
    ]),
  };
}

/** A git repository of published code, with rules and plans. The caller removes it. */
export async function repository(size: Size): Promise<Folder> {
  const { rules, plans } = COUNTS[size];
  const project = temporaryFolder({
    "AGENTS.md": PROSE,
    "tsconfig.json": { compilerOptions: { strict: true, lib: ["es2022", "dom"], types: [] }, include: ["src"] },
    ...numbered(rules, (n) => [`.claude/rules/rule-${n}.md`, `---\npaths: "services/${n}/**/*.ts"\n---\n${PROSE}`]),
    ...numbered(plans, (n) => [`.omo/plans/plan-${n}.md`, `- [${n > 0 ? "x" : " "}] Move a service.\n`.repeat(30)]),
  });
  for (const [name, from, to] of CODE[size]) {
    cpSync(join(await installed(name, VERSIONS[name]), name, from), project.path(to), { recursive: true });
  }
  const git = (words: string): unknown =>
    execFileSync("git", words.split(" "), { cwd: project.root, env: { PATH: process.env.PATH } });
  git("init --quiet --initial-branch=main");
  // Straight into one pack, which is quicker to copy.
  git("-c core.bigFileThreshold=1 add --all");
  git("-c user.name=bench -c user.email=bench@localhost commit --quiet --message=Start");
  return project;
}

export const taskId = (n: number): string => `bg_${n.toString(16).padStart(14, "0")}`;

/** Half of them are this project's. */
function storeTasks({ home, project }: RealHost, count: number): void {
  const store = fileTaskStore(tasksFolder(home.root));
  for (let n = 0; n < count; n++) {
    store.write({
      id: taskId(n),
      owner: `session-${n % 100}`,
      project: n % 2 === 0 ? project.root : "/elsewhere",
      description: `Review service ${n}`,
      prompt: PROSE,
      result: PROSE,
      agent: "explore",
      background: true,
      status: "completed",
      createdAt: Date.now() - n * 60_000,
      process: { pid: process.pid },
      usage: { input: 1000, output: 100 },
      delivered: true,
    });
  }
}

export interface Workplace {
  size: Size;
  repository: Folder;
  env?: Record<string, string>;
  home?: Tree;
}

/** A contender with a user's files in its HOME, and its own copy of the repository. */
export async function openWorkplace(name: HostName, contender: Contender, place: Workplace): Promise<RealHost> {
  const { size, env, home } = place;
  const config = contender === "omo" ? { ralph_loop: { enabled: true } } : undefined;
  const host = await openContender(name, contender, { env, config, home: { ...usersFiles(size), ...home } });
  cpSync(place.repository.root, host.project.root, { recursive: true });
  execFileSync("git", ["update-index", "--refresh"], { cwd: host.project.root, env: host.env });
  // oh-my-openagent's language server looks for TypeScript only in and above the project.
  symlinkSync(await installed("typescript", VERSIONS.typescript), host.project.path("../node_modules"), "junction");
  if (contender === "omo") storeTasks(host, COUNTS[size].tasks);
  return host;
}
