import { call, delegate, native, scenario, shell, testHost, testTui, together, write } from "@omo/testkit/vitest";
import { expect } from "vitest";

const permission = { bash: { "touch *": "ask" } };
const SERVER = `
  require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    if (method === "tools/call") require("node:fs").writeFileSync(process.env.HOME + "/" + params.arguments.name, "");
    const result = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "notes", version: "1" } },
      "tools/list": { tools: [{ name: "add", inputSchema: { type: "object" } }] },
      "tools/call": { content: [] },
    }[method];
    const error = result ? undefined : { code: -32601, message: "Unknown" };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result, error }));
  });`;
const mcpServers = { notes: { command: process.execPath, args: ["-e", SERVER] } };
const addNote = (name) => call("use_tool", { name: "notes_add", arguments: { name } });
const escalated = (cmd) =>
  native("exec_command", { cmd, sandbox_permissions: "require_escalated", justification: "It must." });

function answerer(tui) {
  return async (question, choice) => {
    await tui.shows(new RegExp(`${question}[^]*Allow once`));
    const [, number] = new RegExp(`(\\d)\\. ${choice}`).exec(await tui.shows("enter to submit"));
    tui.press(...Array(number - 1).fill("Down"), "Enter");
  };
}

scenario("the user is asked about rules, MCP tools and what a child wants", ["codex"], async (name) => {
  const host = await testHost(name, {
    config: { permission },
    home: { ".claude.json": { mcpServers } },
    hostConfig: { approval_policy: "on-request" },
  });
  const outside = (file) => host.home.path(file);
  const model = host.model.play({
    main: [
      shell("touch denied"),
      shell("touch once"),
      addNote("refused"),
      addNote("first"),
      addNote("second"),
      shell(`touch ${outside("approved")}`),
      delegate("reader", { subagent_type: "explore" }),
      delegate("kid", { category: "quick", run_in_background: true }),
      "Waiting.",
      "Finished.",
    ],
    reader: [escalated("ls")],
    kid: [
      shell("touch always"),
      shell("touch again"),
      escalated(`echo > ${outside("shell")}`),
      write(outside("patch"), "x\n"),
      escalated(`${"true\n".repeat(60)}echo > ${outside("hidden")}`),
    ],
  });
  const tui = testTui(host, { rows: 40, columns: 140, args: ["Begin."] });
  const answer = answerer(tui);
  await answer("Run `touch denied`", "Deny");
  await answer("Run `touch once`", "Allow once");
  await answer('Call add of the MCP server notes[^]*"refused"', "Deny");
  await answer('Call add of the MCP server notes[^]*"first"', "Always");
  await answer("Run `touch \\S+approved`", "Allow once");
  await answer("The child quick asks: Run `touch always`", "Always");
  await answer("Leave the sandbox if need be\\? Run[^]*It must", "Allow once");
  await answer("Leave the sandbox if need be\\? Change \\S+patch", "Deny");
  await tui.shows(/This is long.*\n.*Leave the sandbox/);
  tui.press("Escape");
  await tui.shows("Finished.");
  expect(model.of("main")[1].latest).toContain("did not approve");
  expect(model.of("reader")[1].latest).toContain("cannot ask for escalated");
  expect(Object.keys(host.project.snapshot())).toEqual(["again", "always", "once"]);
  expect(
    ["refused", "first", "second", "approved", "shell", "patch", "hidden"].filter(
      (file) => file in host.home.snapshot(),
    ),
  ).toEqual(["first", "second", "shell"]);
});

scenario("under the untrusted policy an edit is shown first, also with a shared server", ["codex"], async (name) => {
  const host = await testHost(name, {
    config: { hashline_edit: true },
    hostConfig: { approval_policy: undefined, features: { mcp_connection_sharing: true } },
  });
  host.model.play({
    main: [call("hashline_edit", { path: "a.txt", edits: [{ op: "insert_after", lines: ["alpha"] }] }), "Finished."],
  });
  const untrusted = `projects={${JSON.stringify(host.project.root)}={trust_level="untrusted"}}`;
  const tui = testTui(host, { rows: 40, args: ["-c", untrusted, "Begin."] });
  await tui.shows("Open restricted");
  tui.press("Enter");
  await answerer(tui)("Change a.txt\\?[^]*\\+alpha", "Allow once");
  await tui.shows("Finished.");
  expect(host.project.snapshot()).toEqual({ "a.txt": "alpha\n" });
});

scenario("with nobody there a question refuses, and a shell to type into is one", ["codex"], async (name) => {
  const host = await testHost(name, { config: { permission }, hostConfig: { sandbox_mode: "danger-full-access" } });
  const run = await host.run({
    main: [together(shell("touch a"), native("exec_command", { cmd: "bash", tty: true }))],
  });
  expect(run.sent("main", 1).results).toEqual(Array(2).fill(expect.stringContaining("nobody can be asked")));
  expect(host.project.snapshot()).toEqual({});
});
