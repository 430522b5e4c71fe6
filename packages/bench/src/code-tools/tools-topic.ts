import { execFileSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { codeTools, commentChecker } from "@omo/code-tools/feature";
import { compose, type Feature, type Hooks, type Host, type Session } from "@omo/core";
import { localFiles } from "@omo/hashline/files";
import { call, openHost, pathWithCodePrograms, processesIn, stall, temporaryFolder, tokenCounter } from "@omo/testkit";
import { estimate, interleave, type Table, type Topic, time } from "../frame/index.ts";
import { archiveOf, repository } from "./repository.ts";

/** A label, a tool, its arguments in a given round, and what a right answer holds. */
type Case = readonly [string, string, (round: number) => object, string];

function lspCases(language: string, extension: string, character: number): Case[] {
  const point = { filePath: `lib.${extension}`, line: 1, character };
  const cases: [string, (round: number) => object, string][] = [
    ["lsp_goto_definition", () => point, "target"],
    ["lsp_find_references", () => point, "of 451"],
    ["lsp_symbols", () => ({ ...point, scope: "workspace", query: "target" }), "function target"],
    ["lsp_diagnostics", () => ({ filePath: `p0/m0.${extension}` }), "No problems"],
    ["lsp_prepare_rename", () => point, "can be renamed"],
    ["lsp_rename", (round) => ({ ...point, newName: `target${round}` }), "451 edits in 51 files"],
  ];
  return cases.map(([tool, ...rest]) => [`${tool}, ${language}`, tool, ...rest]);
}

const SEARCH = { pattern: "target($A)", lang: "typescript" };
const plain = (tool: string, input: object, answer: string): Case => [tool, tool, () => input, answer];
/** The tools of a group share a program, so only the first call of its first tool is cold. */
const GROUPS: readonly (readonly Case[])[] = [
  [plain("ast_grep_search", SEARCH, "target(n)")],
  [
    [
      "ast_grep_replace",
      "ast_grep_replace",
      (round) => ({ ...SEARCH, rewrite: `target(n * ${round})`, dryRun: false }),
      "400 edits",
    ],
  ],
  lspCases("TypeScript", "ts", 16),
  lspCases("Python", "py", 4),
  [plain("session_list", {}, "Work")],
  [plain("session_read", { session_id: "1" }, "Message 0")],
  [plain("session_search", { query: "absent" }, "No matches")],
  [plain("session_info", { session_id: "1" }, "user 100")],
  [plain("interactive_bash", { tmux_command: "new-session sh; ls" }, "1 windows")],
];

const sessionIn = (root: string): Session => ({ id: "main", agent: "sisyphus", cwd: root, root, ancestors: [] });

function harnessIn(root: string, PATH: string, conversations: number): Promise<Hooks> {
  const host: Host = {
    tools: [],
    lacks: [],
    agents: [],
    hasPermissions: true,
    notify: console.error,
    models: async () => [],
    archive: archiveOf(conversations, root),
  };
  const options = { root, home: `${root}-home`, env: { PATH }, trusts: () => false };
  return compose({
    host,
    files: localFiles,
    features: (services): Feature[] => [...codeTools(services, options), commentChecker()],
  });
}

async function timeTools(count: number, PATH: string, rounds: number): Promise<[string, Table["rows"][number]][]> {
  const project = temporaryFolder(repository(count));
  const access = { callId: "", signal: new AbortController().signal, permit: async (): Promise<void> => {} };
  const size = count.toLocaleString("en-US");
  const rows: [string, Table["rows"][number]][] = [];
  try {
    const bare = (): unknown =>
      execFileSync("ast-grep", ["-p", SEARCH.pattern, "-l", SEARCH.lang], { cwd: project.root, env: { PATH } });
    const [alone = []] = await interleave([bare], rounds, time);
    rows.push(["ast-grep alone", { [`${size}, warm`]: estimate(alone).median }]);
    for (const group of GROUPS) {
      const hooks = await harnessIn(project.root, PATH, count / 10);
      for (const [label, name, input, answer] of group) {
        const [[first, ...warm] = []] = await interleave([name], rounds + 1, (_, round) =>
          time(async () => {
            const { text } = await hooks.runTool(name, input(round), sessionIn(project.root), access);
            if (!text.includes(answer)) throw new Error(`${label} answered: ${text.slice(-300)}`);
          }),
        ).catch((error) => hooks.dispose().then(() => Promise.reject(error)));
        rows.push([label, { [`${size}, first`]: first, [`${size}, warm`]: estimate(warm).median }]);
      }
      await hooks.dispose();
    }
    return rows;
  } finally {
    project.remove();
  }
}

async function survivalMs(PATH: string): Promise<number> {
  const host = await openHost("standalone", { files: { "a.ts": "", "a.py": "" }, env: { PATH } });
  try {
    const checks = ["a.ts", "a.py"].map((filePath) =>
      call("use_tool", { name: "lsp_diagnostics", arguments: { filePath } }),
    );
    const running = host.start({ main: [...checks, stall()] });
    await running.request("main", checks.length);
    if (processesIn(host.project.root).length < 3) throw new Error("The language servers are not running.");
    running.process.kill("SIGKILL");
    return await time(async () => {
      for (let tries = 0; tries < 1000 && processesIn(host.project.root).length > 0; tries++) await delay(10);
    });
  } finally {
    await host.close();
  }
}

export const topic: Topic = {
  prepare: pathWithCodePrograms,
  async run({ rounds, quick }): Promise<Table[]> {
    const PATH = await pathWithCodePrograms();
    const [creation = []] = await interleave([0], rounds(21), () => time(() => harnessIn("/project", PATH, 0)));
    const hooks = await harnessIn("/project", PATH, 0);
    const added = `${await hooks.instructions(sessionIn("/project"))}${JSON.stringify(hooks.tools)}`;
    const rows = new Map<string, Table["rows"][number]>();
    for (const count of quick ? [1000] : [1000, 10_000]) {
      for (const [Tool, cells] of await timeTools(count, PATH, rounds(3)))
        rows.set(Tool, { Tool, ...rows.get(Tool), ...cells });
    }
    return [
      {
        title: "Code tools",
        note: "Milliseconds a call, by the number of generated files in each language. A server starts in the first call of `lsp_goto_definition`. The history has a tenth as many conversations, in memory.",
        rows: [...rows.values()],
        budgets: [
          { name: "Tokens of the names, and of the gateway", value: (await tokenCounter())(added), atMost: 250 },
          { name: "Creating the features", value: estimate(creation), unit: "ms", atMost: 1 },
          {
            name: "Language servers alive after their host is killed",
            value: process.platform === "linux" ? await survivalMs(PATH) : undefined,
            unit: "ms",
            atMost: 5000,
          },
        ],
      },
    ];
  },
};
