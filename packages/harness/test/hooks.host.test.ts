import { createHash } from "node:crypto";
import {
  ALL_HOSTS,
  call,
  countTokens,
  delegate,
  edit,
  expectStablePrefix,
  fail,
  grep,
  native,
  read,
  scenario,
  shell,
  stall,
  testHost,
  together,
} from "@omo/testkit/vitest";
import { expect } from "vitest";

const ULTRAWORK_TOKENS = 600;
const FILES = {
  "src/a.ts": "alpha\n",
  "src/b.ts": "beta\n",
  "src/AGENTS.md": "Agents: indent with tabs.\n",
  "src/README.md": "Readme: this folder holds the parser.\n",
  ".claude/rules/types.md": "---\npaths: src/*.ts\n---\nRule: export every type.\n",
};
const textOf = ({ messages }) => messages.map(({ text }) => text).join("\n");

/** What a process leaves that is killed between the two files of a rename. */
function halfRenamed({ project, home }) {
  const digest = (text) => createHash("sha256").update(text).digest("hex");
  const files = ["a", "b"].map((name) => ({
    path: project.path(`src/${name}.ts`),
    from: { base64: btoa(FILES[`src/${name}.ts`]) },
    to: digest("renamed\n"),
  }));
  const killed = { process: { pid: 2 ** 30 }, createdAt: Date.now() };
  const entry = { version: 1, what: "a rename", top: project.root, ...killed, files };
  home.write({ [`.omo/changes/${digest(project.root).slice(0, 16)}-1.json`]: entry });
  project.write({ "src/a.ts": "renamed\n" });
}

function todo(name, status) {
  if (name === "codex") return native("update_plan", { plan: [{ step: "Tidy the parser", status }] });
  const priority = name === "opencode1" ? { priority: "high" } : {};
  return call("todowrite", { todos: [{ content: "Tidy the parser", status, ...priority }] });
}

scenario(
  "keywords, guides, the shell's environment and open todos take effect, and half a rename is undone",
  ALL_HOSTS.filter((name) => name !== "codex-code-mode"),
  async (name) => {
    const isCodex = name === "codex";
    const setup = isCodex
      ? { hostConfig: { tools: { update_plan: { enabled: true } } } }
      : { models: ["gpt-5.2"], format: "responses" };
    const host = await testHost(name, { files: FILES, env: { GIT_EDITOR: "vi" }, ...setup });
    halfRenamed(host);
    const run = await host.run(
      {
        main: [
          read("src/a.ts"),
          read("src/b.ts"),
          shell('echo "editor=$GIT_EDITOR prompt=$GIT_TERMINAL_PROMPT"'),
          todo(name, "pending"),
          "Stopping early.",
          todo(name, "completed"),
          "Finished.",
        ],
      },
      { prompt: "ulw: think hard about the parser." },
    );

    const opening = run.sent("main", 0);
    const [ultrawork] = /\[omo] The user asked for ultrawork.*what is left\./s.exec(textOf(opening));
    const { messages } = await countTokens({ ...opening, messages: [{ role: "user", text: ultrawork }] });
    expect(messages).toBeLessThanOrEqual(ULTRAWORK_TOKENS);
    // A plugin can change neither the settings nor the environment of Codex's own thread.
    if (!isCodex) {
      expect.soft(opening.settings.reasoningEffort).toMatch(/^x?high$/);
      expect.soft(run.sent("main", 3).latest).toContain("editor=true prompt=0");
    }

    const last = textOf(run.of("main").at(-1));
    for (const once of ["asked for ultrawork", "Agents: indent", "Readme: this", "Rule: export", "now been undone"]) {
      expect.soft(last.split(once).length - 1, once).toBe(1);
    }
    expect.soft(run.sent("main", 5).latest).toContain("1 open on your todo list:\n- Tidy the parser");
    expect([run.code, run.of("main").length]).toEqual([0, 7]);
    expect(host.project.read("src/a.ts")).toBe("alpha\n");
    expectStablePrefix(run.of("main"));
  },
);

scenario(
  "hints follow the host's own results, a child's todos reach its parent, and a refused request ends it all",
  ALL_HOSTS.filter((name) => name !== "codex-code-mode"),
  async (name) => {
    const isCodex = name === "codex";
    const setup = isCodex ? { hostConfig: { tools: { update_plan: { enabled: true } } } } : {};
    const host = await testHost(name, { files: FILES, ...setup });
    const run = await host.run(
      {
        main: [
          read("src/a.ts"),
          edit("src/a.ts", "not in the file", "new"),
          together(...Array.from({ length: 8 }, (_, index) => grep(`alpha|${index}`))),
          delegate("untidy", { category: "quick" }),
          delegate("stuck", { category: "quick", run_in_background: true }),
          call("background_cancel", { all: true }),
          call("look_at", { file_path: "src/README.md", goal: "[[looker]] Its subject" }),
          todo(name, "pending"),
          fail(400, "Refused for good"),
          "Sent after the error.",
        ],
        untidy: [todo(name, "pending"), "Half done."],
        stuck: [stall()],
        looker: ["A parser."],
      },
      { prompt: `${isCodex ? "$omo:" : "/"}init-deep --max-depth=2` },
    );
    expect.soft(textOf(run.sent("main", 0))).toContain("at most 2 folders deep");
    const told = ["Read that part of the file again", "If much searching remains", "Open todos:\n- Tidy the parser"];
    // Codex calls no hook after a patch that does not fit.
    for (const [index, text] of [...told.entries()].slice(isCodex ? 1 : 0))
      expect.soft(run.sent("main", index + 2).latest).toContain(text);
    expect.soft(run.sent("main", 6).latest).toContain("was cancelled");
    expect.soft(textOf(run.sent("looker", 0))).toContain(host.project.path("src/README.md"));
    expect.soft(run.sent("main", 7).latest).toContain("A parser.");
    expect([run.code, run.of("main").length]).toEqual([1, 9]);
  },
);
