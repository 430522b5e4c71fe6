import { testFolder } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import {
  builtInServers,
  createRegistry,
  readClaudeServers,
  readServerFile,
  readServers,
  trustItemOf,
} from "../src/index.ts";

const run = (command) => ({ command });
const commands = (servers) => Object.fromEntries(servers.map(({ name, endpoint }) => [name, endpoint.command]));

test.each([
  [
    { command: "x", args: [1], env: { A: true } },
    { transport: "stdio", command: "x", args: ["1"], env: { A: "true" } },
  ],
  [
    { type: "local", command: ["x", "y"], environment: { A: "b" } },
    { command: "x", args: ["y"], env: { A: "b" } },
  ],
  [{ url: "u" }, { transport: "http", guessed: true }],
  [
    { type: "streamable-http", url: "u" },
    { transport: "http", guessed: false },
  ],
  [
    { type: "SSE", url: "u", headers: { A: "b" } },
    { transport: "sse", headers: { A: "b" } },
  ],
])("reads %j, with or without a wrapper", (entry, endpoint) => {
  for (const data of [{ a: entry }, { mcpServers: { a: entry } }, { servers: { a: entry }, inputs: [] }]) {
    expect(readServers(data, { source: "f", prefix: "p" })).toMatchObject({
      servers: [{ name: "p:a", endpoint }],
      problems: [],
    });
  }
});

test("a bad entry or file is named, without its values", () => {
  const mcpServers = {
    ok: run("x"),
    a: "key-123456",
    b: { type: "ws", url: "u" },
    c: {},
    d: { command: "x", args: "key-123456" },
  };
  const folder = testFolder({
    saved: `\uFEFF// mine\r\n${JSON.stringify({ mcpServers })}\r\n`,
    broken: '{\n"a": {"command": "x" "args": []}}',
  });
  const { servers, problems } = readServerFile({ source: folder.path("saved") });
  expect(commands(servers)).toEqual({ ok: "x" });
  expect(problems.map(({ key }) => key)).toEqual(["a", "b", "c", "d"]);
  expect(JSON.stringify(problems)).not.toContain("key-123456");
  expect(readServerFile({ source: folder.path("broken") })).toMatchObject({
    servers: [],
    problems: [{ message: expect.stringContaining("line 2") }],
  });
});

test("later files win, but a project's only once it is trusted", () => {
  const project = testFolder({
    ".mcp.json": { mcpServers: { b: run("project"), c: run("project"), d: run("project"), gone: { disabled: true } } },
    ".claude/.mcp.json": { c: run("nearer") },
  });
  const projects = { [project.root]: { mcpServers: { d: run("private") }, disabledMcpServers: ["context7"] } };
  const home = testFolder({
    ".claude.json": { mcpServers: { a: run("state"), b: run("state"), gone: run("state") }, projects },
    ".claude/.mcp.json": { a: run("user") },
  });
  const layers = [
    builtInServers({}),
    ...readClaudeServers({ cwd: project.root, root: project.root, home: home.root, env: {} }),
  ];
  const registry = (allows) => createRegistry({ layers, allows, disabled: ["websearch", "grep_app"] });
  expect(commands(registry().servers)).toStrictEqual({ a: "user", b: "state", d: "private" });
  expect(commands(registry().untrusted)).toStrictEqual({ b: "project", c: "nearer" });
  expect(commands(registry(() => true).servers)).toStrictEqual({ a: "user", b: "project", c: "nearer", d: "private" });
});

test("the question of trust shows what would run, and no key", () => {
  const a = {
    command: "sh",
    args: ["-c", "$TOKEN", "--api-key", "abc123xyz"],
    env: { TOKEN: "make deploy", API_KEY: "hunter22" },
  };
  const [server] = readServers({ a }, { source: "f" }).servers;
  expect(trustItemOf(server).runs).toEqual([
    "a: sh -c $TOKEN --api-key [secret]",
    "with TOKEN=make deploy",
    "with API_KEY=[secret]",
  ]);
});

test("a key goes to its own service, and never to an address from the environment but loopback", () => {
  const headers = (more) => builtInServers({ EXA_API_KEY: "k", ...more })[0].endpoint.headers;
  expect(headers({})).toHaveProperty("Authorization");
  expect(headers({ OMO_MCP_URL_WEBSEARCH: "https://other.invalid/" })).toEqual({});
});

test("a value that is called a key hides no command or site from the question of trust", () => {
  const a = { command: "runner", args: ["some-package"], env: { A_KEY: "some-package", B_KEY: "runner" } };
  const b = { url: "https://site.invalid/?key=site.invalid&token=abc123xyz", headers: { "X-Key": "site.invalid" } };
  const [first, second] = readServers({ a, b }, { source: "f" }).servers.map((server) => trustItemOf(server).runs[0]);
  expect(first).toBe("a: runner some-package");
  expect(second).toBe("b: https://site.invalid/?key=site.invalid&token=[secret]");
});

test("an address from the environment names no variable", () => {
  const layers = [builtInServers({ OMO_MCP_URL_GREP_APP: `https://other.invalid/$\{MY_KEY}/{env:MY_KEY}` })];
  expect(createRegistry({ layers }).variables).toEqual([]);
});

test.each([
  ["30000", 30_000],
  [30, 30_000],
  [0, undefined],
  [null, undefined],
])("a timeout of %j", (timeout, timeoutMs) => {
  const { servers } = readServers({ a: { command: "x", cwd: null, timeout } }, { source: "f" });
  expect(servers.map((server) => server.timeoutMs)).toEqual([timeoutMs]);
});

test("another client's key that has no effect is named", () => {
  const a = { command: "x", includeTools: ["find"], disabledTools: [], envFile: ".env", description: "Mine" };
  const { servers, problems } = readServers({ a }, { source: "f" });
  expect(servers).toHaveLength(1);
  expect(problems.map(({ message }) => message.split(" ")[0])).toEqual(["`includeTools`", "`envFile`"]);
});
