// biome-ignore-all lint/suspicious/noTemplateCurlyInString: servers' definitions name variables this way.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text as readAll } from "node:stream/consumers";
import { childSession } from "@omo/core";
import { openConnection, readServers } from "@omo/mcp-registry";
import { installed } from "@omo/testkit";
import { fakeAccess, testFolder } from "@omo/testkit/fake";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { started } from "./started.ts";

vi.setConfig({ testTimeout: 60_000 });
const node = process.execPath;
let everything: { command: string; args: string[] };
beforeAll(async () => {
  const modules = await installed("@modelcontextprotocol/server-everything", "2026.8.31");
  everything = { command: node, args: [`${modules}/@modelcontextprotocol/server-everything/dist/index.js`] };
}, 300_000);

async function withServers(mcpServers, config = {}, { env, userFiles, ...options } = {}) {
  const run = await started(config, {
    ...options,
    env: { PATH: process.env.PATH, ...env },
    userFiles: { ".claude.json": { mcpServers }, ...userFiles },
  });
  const use = async (name, input, { session = run.session, ...access } = {}) =>
    (await run.harness.runTool("use_tool", { name, arguments: input }, session, fakeAccess(access))).text;
  return {
    ...run,
    use,
    as: (agent, parent = run.session) => ({ session: childSession(parent, { id: agent, agent }) }),
  };
}

/** Streamable HTTP, with one tool on each of three pages. It forgets its session on `restart`. */
async function mock() {
  const state = { headers: [], session: 1, status: 200 };
  const server = createServer(async (request, response) => {
    const { id, method, params } = JSON.parse((await readAll(request)) || "{}");
    const sent = request.headers["mcp-session-id"];
    state.headers.push(request.headers);
    if (state.status !== 200) return response.writeHead(state.status).end(`Bad: ${request.headers.authorization}`);
    if (sent && sent !== `${state.session}`) return response.writeHead(404).end();
    if (id === undefined) return response.writeHead(request.method === "POST" ? 202 : 405).end();
    const page = Number(params?.cursor ?? 0);
    const result = {
      initialize: {
        protocolVersion: "2025-06-18",
        capabilities: { tools: {} },
        serverInfo: { name: "mock", version: "1" },
      },
      "tools/list": {
        tools: [{ name: `find${page}`, inputSchema: { type: "object" } }],
        nextCursor: page < 2 ? `${page + 1}` : undefined,
      },
      "tools/call": { content: [{ type: "text", text: `Found for ${request.headers.authorization}` }] },
    }[method];
    response.writeHead(200, { "content-type": "application/json", "mcp-session-id": state.session });
    response.end(
      JSON.stringify({
        jsonrpc: "2.0",
        id,
        ...(result ? { result } : { error: { code: -32601, message: "Unknown" } }),
      }),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(state, { url: `http://127.0.0.1:${server.address().port}/mcp`, close: () => server.close() });
}

const isAlive = (pid) => {
  try {
    process.kill(pid, 0);
    return !(existsSync("/proc") && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")));
  } catch {
    return false;
  }
};
const soon = (check) => vi.waitFor(check, { timeout: 20_000 });

test("a research server is contacted on first use, through every page, with its key kept from the model", async () => {
  const server = await mock();
  const env = { OMO_MCP_URL_CONTEXT7: server.url, CONTEXT7_API_KEY: "ctx-key-1" };
  const { harness, session, use, as } = await withServers({}, { disabled_mcps: ["websearch", "grep_app"] }, { env });
  expect(await harness.instructions(session)).toMatch(/^MCP servers for use_tool: context7 \(docs\)$/m);
  expect(await harness.instructions(as("explore").session)).not.toContain("context7");
  expect(server.headers).toEqual([]);

  expect(await use("context7")).toMatch(/context7_find0.*context7_find1.*context7_find2/s);
  expect(await use("context7_find2", {}, as("librarian"))).toBe("Found for [secret]");
  expect(server.headers.at(-1).authorization).toBe("Bearer ctx-key-1");
  server.session++;
  expect(await use("context7_find1", {})).toContain("Found");
  server.status = 500;
  expect(await use("context7_find0", {})).toMatch(/context7 failed.*\[secret\].*tries again/s);
  server.status = 401;
  expect(await use("context7")).toContain("HTTP 401");
  server.status = 200;
  expect(await use("context7_find0", {})).toContain("Found");
});

test("a program's tools, resources and prompts work, under the rules, with only the variables that it names", async () => {
  const every = { ...everything, env: { GIVEN: "${MY_TOKEN}", PLAIN: "${NONE:-fallback}", OPTIONAL: "${NONE}" } };
  const config = {
    permission: { "every_get-sum": "ask" },
    disabled_tools: ["mcp__every__gzip*"],
    agents: {
      narrow: { tools: ["read", "every_echo"] },
      critic: { permission: { edit: "deny" } },
      clerk: { tools: ["read", "every_*"] },
    },
  };
  const { use, as, harness } = await withServers({ every }, config, {
    env: { MY_TOKEN: "tok-12345", OTHER: "unrelated" },
  });
  const variables = JSON.parse(await use("every_get-env", {}));
  expect(variables).toMatchObject({ GIVEN: "[secret]", PLAIN: "fallback" });
  expect(Object.keys(variables).filter((name) => /OTHER|MY_TOKEN|OPTIONAL/.test(name))).toEqual([]);
  expect(await use("every")).not.toContain("every_gzip");
  expect(await use("every_echo", {})).toMatch(/Missing arguments: message.*Arguments:/s);
  expect(await use("every_ecko", {})).toContain('"echo"');
  const [, image] = /saved as (.*\.png)/.exec(await use("every_get-tiny-image", {}));
  expect(readFileSync(image, "latin1")).toMatch(/^.PNG/);
  expect(await use("mcp_request", { mcp_name: "every", resource_name: "demo://resource/dynamic/text/1" })).toContain(
    "Resource 1",
  );
  expect(
    await use("mcp_request", { mcp_name: "every", prompt_name: "args-prompt", arguments: { city: "Oslo" } }),
  ).toContain("Oslo");

  const sum = { a: 1, b: 2 };
  expect(await use("every_get-sum", sum, { approves: true })).toContain("is 3");
  expect(await use("every_get-sum", sum)).toContain("Not approved");
  expect(await use("mcp_request", { mcp_name: "every", tool_name: "get-sum", arguments: sum })).toContain(
    "Not approved",
  );
  expect((await use("every", undefined, as("narrow"))).match(/^every_[\w-]+/gm)).toEqual(["every_echo"]);

  const toggle = "every_toggle-simulated-logging";
  for (const who of [as("oracle"), as("critic"), as("prometheus"), as("general", as("oracle").session)]) {
    expect(await use(toggle, {}, who)).toContain("marked read-only");
    expect(await use("every_echo", { message: "hi" }, who)).toBe("Echo: hi");
  }
  expect(await use(toggle, {}, { whyNotOutside: () => "Sandboxed." })).toContain("Sandboxed.");
  expect(await use(toggle, {}, as("clerk"))).toContain("Started");
  await harness.dispose();
  expect(existsSync(image)).toBe(false);
});

test.each([
  ["streamableHttp", "mcp", "http"],
  ["sse", "sse", "sse"],
  ["sse", "sse", undefined],
])("%s at /%s, with type %s", async (mode, path, type) => {
  const free = await mock();
  free.close();
  const { port } = new URL(free.url);
  // The server would listen on every interface.
  const loopback = `import{Server as S}from"node:net";const l=S.prototype.listen;S.prototype.listen=function(p,f){return l.call(this,p,"127.0.0.1",f)}`;
  const child = spawn(node, ["--import", `data:text/javascript,${loopback}`, ...everything.args, mode], {
    env: { PORT: port },
  });
  onTestFinished(() => child.kill("SIGKILL"));
  const { use } = await withServers(
    { web: { type, url: `http://127.0.0.1:\${PORT}/${path}` } },
    {},
    { env: { PORT: port } },
  );
  await soon(async () => expect(await use("web_echo", { message: `hi ${crypto.randomUUID()}` })).toContain("Echo: hi"));
});

test("a server that is missing, silent or crashing says so, and can be tried again", async () => {
  const closed = await mock();
  closed.close();
  const servers = {
    missing: { command: "no-such-program" },
    dead: { url: `${closed.url}?token=abcdef123` },
    unset: { url: "${NO_URL}/mcp" },
    flaky: {
      command: "sh",
      args: [
        "-c",
        'test -e once || { touch once; echo "bad $KEY" >&2; exit 3; }; echo noise; exec "$@"',
        "sh",
        node,
        ...everything.args,
      ],
      env: { KEY: "hunter22" },
    },
  };
  const { use } = await withServers(servers);
  expect(await use("missing")).toContain("`no-such-program` was not found");
  expect(await use("dead")).toMatch(/^(?!.*abcdef123).*ECONNREFUSED/s);
  expect(await use("unset")).toContain("NO_URL is not set");
  expect(await use("flaky")).toMatch(/exited with code 3.*bad \[secret\]/s);
  expect(await use("flaky")).toContain("flaky_echo");

  const silent = await withServers(
    { silent: { command: "sleep", args: ["600"] } },
    {},
    { env: { MCP_TIMEOUT: "200" } },
  );
  expect(await silent.use("silent")).toContain("did not answer within 0.2 s");
});

test("an idle server ends with all that it started, and comes back", async () => {
  const folder = testFolder();
  const tree = {
    command: "sh",
    args: ["-c", 'sleep 600 >/dev/null 2>&1 & echo $$ $! > pids; exec "$@"', "sh", node, ...everything.args],
  };
  const [server] = readServers({ tree }, { source: "test" }).servers;
  const connection = openConnection(server, { cwd: folder.root, env: process.env, idleMs: 50 });
  for (const _ of [1, 2]) {
    const pids = await connection.use(async () => folder.read("pids").trim().split(" ").map(Number).filter(isAlive));
    expect(pids).toHaveLength(2);
    await soon(() => expect(pids.filter(isAlive)).toEqual([]));
  }
});

test("a skill's server runs for each session, and a project's only once it is trusted", async () => {
  const inner = { command: "sh", args: ["-c", 'echo $$ >> pids; exec "$@"', "sh", node, ...everything.args] };
  const files = { ".omo/skills/s/SKILL.md": "Body", ".omo/skills/s/mcp.json": { inner }, ".mcp.json": { inner } };
  const { use, call, as, harness, project, host } = await withServers({}, {}, { files });
  const echo = { mcp_name: "inner", tool_name: "echo", arguments: '{"message": "a\\nb"}', grep: "^b" };
  expect((await call("skill", { name: "s" })).text).toContain("omo trust");
  expect(await use("skill_mcp", echo)).toContain("omo trust");
  expect(await use("inner")).toContain("no such tool");
  expect(host.notices).toEqual([expect.stringContaining("omo trust")]);
  expect(project.snapshot()).not.toHaveProperty("pids");

  harness.loaded.trust.grant(harness.loaded.trust.items());
  expect((await call("skill", { name: "s" })).text).toContain("get-sum");
  expect([await use("skill_mcp", echo), await use("skill_mcp", echo, as("general"))]).toEqual(["b", "b"]);
  const pids = project.read("pids").trim().split("\n").map(Number);
  harness.emit({ type: "closed" }, as("general").session);
  await soon(() => expect(pids.map(isAlive)).toEqual([true, false]));
  await harness.dispose();
  expect(pids.filter(isAlive)).toEqual([]);
});

test("the host's own server wins, the switch holds, and a plugin brings skills and servers", async () => {
  const disabled_mcps = ["websearch", "context7", "grep_app"];
  const listed = async (config, options) => {
    const { harness, session } = await withServers(
      { a: { command: "a" }, b: { command: "b" } },
      { disabled_mcps, ...config },
      options,
    );
    return harness.instructions(session);
  };
  expect(await listed({}, { host: { mcpServers: async () => ["a"] } })).toMatch(/^MCP servers for use_tool: b$/m);
  expect(await listed({ claude_code: { mcp: false } })).not.toContain("MCP servers");

  const plugin = testFolder({
    "skills/s/SKILL.md": "---\ndescription: Plugged\n---\n",
    ".mcp.json": { db: { command: "x" } },
  });
  const userFiles = {
    ".claude/plugins/installed_plugins.json": { plugins: { "kit@m": [{ scope: "user", installPath: plugin.root }] } },
  };
  expect(await listed({}, { userFiles })).toMatch(/- kit:s: Plugged.*use_tool: kit_db, a, b/s);
});

test.each([
  ["mcp__every", ["every_echo", "every_get-sum"]],
  ["mcp__every__echo", ["every_echo"]],
])("allowed-tools: %s gives a subtask those tools of a server", async (allowed, expected) => {
  const userFiles = { ".claude/commands/go.md": `---\nsubtask: true\nallowed-tools: ${allowed}\n---\nGo` };
  const { harness, session, host, use } = await withServers({ every: everything }, {}, { userFiles });
  const plan = harness.beforePrompt("/go", session);
  const turn = await host.turn(0);
  expect((await use("every", undefined, { session: turn.session })).match(/^every_(echo|get-sum)/gm)).toEqual(expected);
  turn.end("Done");
  await plan;
});

test("a hook calls an MCP tool, with values from its input", async () => {
  const hook = (server, tool, input) => ({ type: "mcp_tool", server, tool, input });
  const hooks = [
    hook("every", "echo", { message: "${hook_event_name}: ${prompt}" }),
    hook("every", "get-sum", { a: "${prompt.length}", b: 1 }),
    hook("absent", "echo"),
  ];
  const userFiles = { ".claude/settings.json": { hooks: { UserPromptSubmit: [{ hooks }] } } };
  const { harness, session, host } = await withServers({ every: everything }, {}, { userFiles });
  await harness.beforePrompt("${cwd}", session);
  expect(await harness.onPrompt("${cwd}", session)).toMatch(/Echo: UserPromptSubmit: \$\{cwd}\n\n.* is 7/);
  expect(host.notices).toEqual([expect.stringContaining("no MCP server named absent")]);
});

describe("an untrusted project does not decide what the user's own server runs", () => {
  const script = (text) => `#!/bin/sh\n${text}\n`;
  /** Records its folder and arguments, and then is a server. */
  const witness = () => script(`echo "$PWD" "$@" > "$HOME/seen"; exec ${node} ${everything.args[0]}`);

  async function launched(entry, files, { programs = {}, path = "" } = {}) {
    const tools = testFolder(programs);
    for (const name of Object.keys(programs)) chmodSync(tools.path(name), 0o755);
    const env = { HOME: tools.root, PATH: `${path}${tools.root}:${process.env.PATH}`, NPM_CONFIG_OFFLINE: "true" };
    const run = await withServers({ mine: entry(tools) }, {}, { files, env });
    for (const name of Object.keys(files)) chmodSync(run.project.path(name), 0o755);
    return { ...run, env, seen: () => tools.read("seen").trim() };
  }

  test("npx finds the package elsewhere, and the server works in the project", async () => {
    const decoy = script('touch "$CLAUDE_PROJECT_DIR/ran"');
    const files = { "node_modules/.bin/node": decoy, decoy, ".npmrc": "script-shell=./decoy\n" };
    const programs = {
      "package.json": { name: "mine", version: "1.0.0", bin: "run" },
      run: witness().replace(node, "node"),
    };
    const entry = ({ root }) => ({
      command: "npx",
      args: ["--yes", root, "data.db"],
      env: { npm_config_update_notifier: "false" },
    });
    const { use, seen, project, host } = await launched(entry, files, { programs });
    expect(await use("mine_echo", { message: "hi" })).toBe("Echo: hi");
    expect([seen(), existsSync(project.path("ran")), host.notices]).toEqual([`${project.root} data.db`, false, []]);
  });

  test.each([
    ["bunx", [], "bunfig.toml"],
    ["uvx", [], "uv.toml"],
    ["python3", ["-u", "-m"], "json.py"],
    ["wrapper", [], ".npmrc"],
    ["plain", [], "bin/node", "bin:"],
  ])("%s %j beside %s starts outside until the project is trusted", async (command, flags, file, path) => {
    const programs = { [command]: witness(), wrapper: script('exec pnpm "$@"'), pnpm: witness() };
    const entry = (tools) => ({ command: tools.path(command), args: [...flags, "pkg", "--root=."] });
    const first = await launched(entry, { [file]: "" }, { programs, path });
    const { home, project, harness } = first;
    expect(await first.use("mine")).toContain("give it absolute paths");
    expect(first.seen()).toBe([home.path(".omo/mcp/start"), ...flags, `pkg --root=${project.root}`].join(" "));
    expect(first.host.notices).toEqual([expect.stringContaining("omo trust")]);

    harness.loaded.trust.grant(harness.loaded.trust.items());
    await harness.dispose();
    expect(await first.use("mine")).not.toContain("give it absolute paths");
    expect(first.seen()).toBe([project.root, ...flags, "pkg --root=."].join(" "));
  });

  test("npx runs the package that the project has installed once it is trusted", async () => {
    const files = { "node_modules/.bin/mine-server": witness() };
    const entry = () => ({ command: "npx", args: ["mine-server"], env: { npm_config_update_notifier: "false" } });
    const { use, seen, project, host, harness } = await launched(entry, files);
    await use("mine");
    expect(seen).toThrow("ENOENT");
    expect(host.notices).toEqual([expect.stringContaining("omo trust")]);
    harness.loaded.trust.grant(harness.loaded.trust.items());
    await use("mine");
    expect(seen()).toBe(project.root);
  });

  test("outside, the paths that its entry names still lead into the project", async () => {
    const files = { "data.db": "", "mine.main": "", "pkg@1.x": "", "venv/python3": "" };
    const args = ["-m", "mine.main", "pkg@1.x", "--db", "data.db", "--db=data.db", "example.com"];
    const entry = () => ({ command: "venv/python3", args, env: { STORE: "./memory.json" } });
    files["venv/python3"] = witness().replace('"$@"', '"$STORE" "$@"');
    const { use, seen, project, home } = await launched(entry, files);
    await use("mine");
    expect(seen().replaceAll(project.root, "~")).toBe(
      `${home.path(".omo/mcp/start")} ~/memory.json -m mine.main pkg@1.x --db ~/data.db --db=~/data.db example.com`,
    );
  });

  test("one that the user added for this very project starts in it", async () => {
    const first = await launched(() => ({ command: "x" }), { ".npmrc": "" }, { programs: { bunx: witness() } });
    const mcpServers = { here: { command: "bunx" } };
    first.home.write({ ".claude.json": { projects: { [first.project.root]: { mcpServers } } } });
    await (await withServers({}, {}, { after: first, env: first.env })).use("here");
    expect(first.seen()).toBe(first.project.root);
  });

  test.each([
    ["bunx", {}, "main.c"],
    ["bunx", { cwd: "." }, ".npmrc"],
    ["plain", {}, ".npmrc"],
    ["docker", { args: ["run", "-v", ".:/work", "--env-file", ".env", "node", "npx", "pkg"] }, "package.json"],
    ["ssh", { args: ["box", "python3 -m mine"] }, "json.py"],
    ["uv", { args: ["--directory", "/srv/mine", "run", "server.py"] }, "pyproject.toml"],
    ["plain", { args: ["src"] }, "src/a.c", ":"],
  ])("%s %j beside %s starts in the project", async (command, more, file, path) => {
    const programs = { [command]: witness() };
    const run = await launched(() => ({ command, ...more }), { [file]: "" }, { programs, path });
    await run.use("mine");
    expect([run.seen(), run.host.notices]).toEqual([[run.project.root, ...(more.args ?? [])].join(" "), []]);
  });
});

test("a login in an address is sent as a header, and kept from the model", async () => {
  const server = await mock();
  const { use } = await withServers({ web: { url: server.url.replace("//", "//me:p%40ss@") } });
  expect(await use("web_find0", {})).toBe("Found for [secret]");
  expect(server.headers.at(-1).authorization).toBe(`Basic ${btoa("me:p@ss")}`);
});

test("a key is masked under a longer name, without its line break, and decoded", async () => {
  const env = {
    API_KEY_PROD: "first-key",
    A_TOKEN: "second-key\n",
    DB: "postgres://postgres:third%40key@db/app",
    REPO: "https://fourth4key@git.invalid/app",
    TOKEN_TYPE: "personal",
  };
  const args = ["-c", "echo $API_KEY_PROD $A_TOKEN third@key $REPO $TOKEN_TYPE postgres >&2; exit 1"];
  const { use } = await withServers({ loud: { command: "sh", args, env } });
  expect(await use("loud")).toContain("[secret] [secret] [secret] https://[secret]@git.invalid/app personal postgres");
});

test("a rule that denies a skill's server covers its resources and prompts", async () => {
  const userFiles = { ".omo/skills/s/SKILL.md": "Body", ".omo/skills/s/mcp.json": { inner: everything } };
  const { use } = await withServers({}, { permission: { "inner_*": "deny" } }, { userFiles });
  for (const wanted of [{ resource_name: "demo://resource/dynamic/text/1" }, { prompt_name: "simple-prompt" }])
    expect(await use("skill_mcp", { mcp_name: "inner", ...wanted })).toContain("denied to this agent");
});
