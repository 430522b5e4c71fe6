import { existsSync, symlinkSync } from "node:fs";
import { call, delegate, native, read, scenario, shell, testHost, together, write } from "@omo/testkit/vitest";
import { expect } from "vitest";

const create = (path) => call("hashline_edit", { path, edits: [{ op: "insert_after", lines: ["new"] }] });
const config = { hashline_edit: true };
const OFFLINE = 'echo "offline=$CODEX_SANDBOX_NETWORK_DISABLED"';
const withProfile = (own) => ({
  sandbox_mode: undefined,
  sandbox_workspace_write: undefined,
  default_permissions: "own",
  permissions: { own },
});

scenario("tools and children stay inside the caller's sandbox", ["codex", "codex-code-mode"], async (name) => {
  const host = await testHost(name, { config, home: { "extra/keep": "", "outside/keep": "" } });
  const [extra, outside] = [host.home.path("extra"), host.home.path("outside")];
  symlinkSync(outside, host.project.path("link"));
  const attempts = (by) =>
    together(...[".", extra, outside, ".git", "link"].map((folder) => create(`${folder}/${by}.txt`)));
  const run = await host.run(
    {
      main: [
        attempts("main"),
        together(delegate("writer", { category: "quick" }), delegate("reader", { subagent_type: "explore" })),
      ],
      writer: [
        attempts("child"),
        shell(`touch shell.txt ${extra}/shell.txt ${outside}/shell.txt; ${OFFLINE}`),
        write(`${outside}/patch.txt`, "x\n"),
      ],
      reader: [shell("touch reader.txt"), write("reader.txt", "x\n")],
    },
    { args: ["--add-dir", extra] },
  );
  const made = (folder) =>
    ["main", "child", "shell", "patch", "reader"].filter((by) => existsSync(`${folder}/${by}.txt`));
  expect(made(host.project.root)).toEqual(["main", "child", "shell"]);
  expect(made(extra)).toEqual(["main", "child", "shell"]);
  expect([...made(outside), ...made(host.project.path(".git"))]).toEqual([]);
  expect(run.sent("main", 1).results[2]).toContain("Codex's sandbox");
  expect(run.sent("writer", 2).latest).toContain("offline=1");
  expect(run.sent("reader", 0).system).toContain("`sandbox_mode` is `read-only`");
});

scenario("files that the sandbox hides stay hidden from omo and from children", ["codex"], async (name) => {
  const filesystem = { ":root": "read", ":workspace_roots": { ".": "write", "secret.txt": "deny" } };
  const host = await testHost(name, {
    config,
    files: { "secret.txt": "swordfish\n", "open.txt": "plain\n" },
    hostConfig: withProfile({ filesystem }),
  });
  const look = together(read("secret.txt"), read("open.txt"), shell("cat secret.txt"));
  const run = await host.run({
    main: [look, delegate("kid", { category: "quick" }), delegate("copy", { category: "quick", isolate: true })],
    kid: [look],
  });
  for (const conversation of ["main", "kid"]) expect(run.sent(conversation, 1).results[1]).toContain("plain");
  expect(JSON.stringify(run.requests.map(({ body }) => body))).not.toContain("swordfish");
  expect(run.sent("main", 3).latest).toContain("cannot give a child this thread's sandbox");
  expect(run.of("copy")).toEqual([]);
});

scenario("with full access, a read-only child still cannot write", ["codex"], async (name) => {
  const host = await testHost(name, { config, hostConfig: { sandbox_mode: "danger-full-access" } });
  const run = await host.run({
    main: [
      together(delegate("reader", { subagent_type: "explore" }), delegate("writer", { category: "quick" })),
      native("hook", { hook_event_name: "UserPromptSubmit", prompt: "$omo:atlas" }, "mcp__omo"),
    ],
    reader: [shell("touch reader.txt")],
    writer: [create(host.home.path("writer.txt"))],
  });
  expect(run.sent("reader", 0).system).toContain("`sandbox_mode` is `read-only`");
  expect(host.project.snapshot()).toEqual({});
  expect(host.home.read("writer.txt")).toBe("new\n");
  expect(run.sent("main", 2).latest).toMatch(/unsupported call|for Codex's hooks/);
});

scenario("an isolated child writes only to its copy, and its changes come back", ["codex"], async (name) => {
  const host = await testHost(name, { config, files: { "a.txt": "a\n" } });
  const run = await host.run({
    main: [delegate("kid", { category: "quick", isolate: true })],
    kid: [together(create("mine.txt"), shell(`touch shell.txt ${host.project.path("direct.txt")}; pwd`))],
  });
  expect(run.sent("kid", 1).latest).toContain(host.home.path(".omo"));
  expect(host.project.snapshot()).toEqual({ "a.txt": "a\n", "mine.txt": "new\n", "shell.txt": "" });
});

scenario("a child is refused when Codex's flags cannot be repeated for it", ["codex"], async (name) => {
  const host = await testHost(name);
  const run = await host.run({ main: [delegate("kid", { category: "quick" })] }, { args: ["--ignore-rules"] });
  expect(run.sent("main", 1).latest).toContain("cannot repeat --ignore-rules");
  expect(run.of("kid")).toEqual([]);
});

scenario("a child neither trusts the project nor gets past a list of domains", ["codex"], async (name) => {
  const network = { enabled: true, domains: { localhost: "allow" } };
  const host = await testHost(name, {
    files: { ".codex/config.toml": 'developer_instructions = "From the project."\n' },
    hostConfig: {
      ...withProfile({ filesystem: { ":root": "read", ":workspace_roots": "write" }, network }),
      projects: {},
      features: { network_proxy: true },
    },
  });
  const before = host.home.read(".codex/config.toml");
  const run = await host.run({ main: [delegate("kid", { category: "quick" })], kid: [shell(OFFLINE)] });
  expect(run.sent("kid", 1).latest).toContain("offline=1");
  expect(run.sent("kid", 0).system).not.toContain("From the project.");
  expect(host.home.read(".codex/config.toml")).toBe(before);
});
