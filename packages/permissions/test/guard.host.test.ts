import { ALL_HOSTS, call, delegate, scenario, shell, testHost, together } from "@omo/testkit/vitest";
import { expect } from "vitest";

const files = { "a.txt": "first line\n" };

scenario("rules, a read-only agent and the host's own deny all hold", ALL_HOSTS, async (name) => {
  const hostRules = { permission: { external_directory: "deny" } };
  const host = await testHost(name, {
    files,
    config: {
      hashline_edit: true,
      permission: { bash: { "git init *": "deny", "mkdir *": "ask" } },
      agents: { "sisyphus-junior": { permission: { external_directory: "allow" } } },
    },
    home: {
      "notes.txt": "private\n",
      ...(!name.startsWith("opencode") && { ".config/opencode/opencode.json": hostRules }),
    },
    hostConfig: name.startsWith("opencode") ? hostRules : undefined,
  });
  const outside = host.home.path("notes.txt");
  const editOutside = call("hashline_edit", { path: outside, edits: [{ op: "insert_after", lines: ["x"] }] });
  const lookOutside = [
    ["ast_grep_search", { pattern: "$A", lang: "typescript", paths: [outside] }],
    ["lsp_symbols", { filePath: outside, scope: "document" }],
    ["interactive_bash", { tmux_command: `new-session -d "cat ${outside}"` }],
  ].map(([tool, input]) => call("use_tool", { name: tool, arguments: input }));
  const run = await host.run({
    main: [
      shell("echo $(env git init inner)"),
      editOutside,
      delegate("reader", { subagent_type: "explore" }),
      delegate("worker", { category: "quick" }),
      shell("true && mkdir asked && touch asked/file"),
      "Done.",
    ],
    reader: [shell("sed -n 1p a.txt | cat"), shell("cat a.txt; sed -i s/first/x/ a.txt"), "Read."],
    worker: [shell(`cat ${outside}`), editOutside, together(...lookOutside), "Refused."],
  });

  expect(run.sent("main", 1).latest).toContain("bash: git init *");
  expect(run.sent("reader", 1).latest).toContain("first line");
  expect(run.sent("reader", 2).latest).toContain("explore is read-only");
  for (const [who, step] of [
    ["main", 2],
    ["worker", 1],
    ["worker", 2],
  ]) {
    expect(run.sent(who, step).latest).toContain("external_directory");
  }
  expect(run.sent("worker", 3).results.slice(-3)).toEqual(Array(3).fill(expect.stringContaining("external_directory")));
  expect(host.home.read("notes.txt")).toBe("private\n");
  expect(host.project.snapshot()).toEqual(files);
});
