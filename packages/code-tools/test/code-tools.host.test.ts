import { spawnSync } from "node:child_process";
import {
  ALL_HOSTS,
  anchorOf,
  call,
  pathWithCodePrograms,
  processesIn,
  scenario,
  stall,
  testHost,
  write,
} from "@omo/testkit/vitest";
import { expect, vi } from "vitest";

const env = { PATH: await pathWithCodePrograms() };
const hasTmux = spawnSync("tmux", ["-V"]).status === 0;
const files = {
  "tsconfig.json": '{ "compilerOptions": { "lib": ["es5"], "types": [] } }',
  "my src/lib.ts": "export function greet(name: string) {\n  return name;\n}\n",
  "my src/use.ts": 'import { greet } from "./lib";\nexport const a = "é😀" + greet("x");\n',
  "a.py": "x: int = 'no'\n",
};
const GREET = { filePath: "my src/lib.ts", line: 1, character: 16 };
const use = (name, input) => call("use_tool", { name, arguments: input });
const REPLACE = use("ast_grep_replace", { pattern: '"x"', rewrite: '"y"', lang: "ts", dryRun: false });

scenario("the code tools work through the gateway, and end with a killed host", ALL_HOSTS, async (name) => {
  const host = await testHost(name, { files, env, config: { hashline_edit: true } });
  const steps = {
    references: use("lsp_find_references", GREET),
    edit: ({ latest }) =>
      call("hashline_edit", {
        path: GREET.filePath,
        edits: [
          { op: "replace", at: anchorOf(latest, "function greet"), lines: ["export function greet(name: number) {"] },
        ],
      }),
    typescript: use("lsp_diagnostics", { filePath: "my src/use.ts" }),
    python: use("lsp_diagnostics", { filePath: "a.py" }),
    rename: use("lsp_rename", { ...GREET, newName: "hail" }),
    replace: REPLACE,
    search: use("ast_grep_search", { pattern: "hail($A)", lang: "ts" }),
    comment: write("new.py", "def f(total):\n    # Return the total\n    return total\n"),
    list: use("session_list", {}),
    read: ({ latest }) => use("session_read", { session_id: /(\S+) \d{4}-\S+Z .*this one/.exec(latest)[1] }),
    info: ({ latest }) => use("session_info", { session_id: /(\S+) \d{4}-\S+Z /.exec(latest)[1] }),
    found: use("session_search", { query: "ZEBRA" }),
    tmux: use("interactive_bash", { tmux_command: "new -s dev sh; ls" }),
  };
  const names = Object.keys(steps);
  const running = host.start({ main: [...Object.values(steps), stall()] }, { prompt: "Mind the zebra." });
  await running.request("main", names.length);
  const after = Object.fromEntries(names.map((step, index) => [step, running.of("main")[index + 1].latest]));
  expect(after).toMatchObject({
    typescript: expect.stringContaining("2345"),
    python: expect.stringContaining("reportAssignmentType"),
    rename: expect.stringContaining("3 edits in 2 files"),
    search: expect.stringMatching(/2#\w+.export const a/),
    comment: expect.stringContaining("restates the code"),
    read: expect.stringContaining("Mind the zebra."),
    info: expect.stringMatching(/Messages: .*user \d/),
    found: expect.stringContaining("Mind the zebra."),
    tmux: expect.stringMatching(!hasTmux ? /not installed/ : name.startsWith("codex") ? /sandbox/ : /dev: 1 windows/),
  });
  expect(host.project.read("my src/use.ts")).toBe(
    'import { hail } from "./lib";\nexport const a = "é😀" + hail("y");\n',
  );

  if (process.platform !== "linux") return;
  expect(processesIn(host.project.root).length).toBeGreaterThan(3);
  running.kill();
  await vi.waitFor(() => expect(processesIn(host.project.root)).toEqual([]), 5000);
});

scenario("the host's ban on edits holds for a rename and a replace", ["opencode2", "codex"], async (name) => {
  const host = await testHost(name, { files, env, forbidEdits: true });
  const run = await host.run({
    main: [use("lsp_rename", { filePath: "a.py", line: 1, character: 0, newName: "y" }), REPLACE, "Done."],
  });
  for (const step of [1, 2]) expect(run.sent("main", step).latest).toContain("Nothing was changed");
  expect(host.project.snapshot()).toEqual(files);
});
