import {
  anchorOf,
  call,
  checkoutPath,
  delegate,
  expectStablePrefix,
  gate,
  read,
  scenario,
  serveOpenCode,
  shell,
  stall,
  together,
} from "@omo/testkit/vitest";
import { expect } from "vitest";
import { probedHosts } from "./probed.ts";
import { turn } from "./turn.ts";

const BOTH = ["opencode1", "opencode2"] as const;
const probed = probedHosts();

const replace = (path, text, line) => (request) =>
  call("hashline_edit", {
    path,
    edits: [{ op: "replace", at: anchorOf(request.results.join("\n"), text), lines: [line] }],
  });

async function commands(host, server) {
  const session = await server.session();
  const say = await turn(host, session, {}, () => session.command("say", "!`touch ran` $1"));
  expect(await server.api("GET", "/command")).toContainEqual(expect.objectContaining({ name: "say" }));
  expect(say.of("main").map(({ latest }) => latest)).toEqual([expect.stringMatching(/^Expanded: !`touch ran` \$1$/m)]);
  expect(host.project.snapshot()).not.toHaveProperty("ran");

  const once = await turn(host, session, {}, () => session.command("once"));
  const after = await turn(host, session, {}, () => session.command("sh", "echo $PROBE"));
  expect([once, after].map(({ requests }) => requests[0].model)).toEqual(["other", "gpt-5.2"]);
  expect(after.requests[0].latest).toContain("Ran: from-omo");

  await session.command("sh", "rm a.txt").catch(String);
  await expect.poll(server.stderr).toContain("/sh: ");
  expect(host.project.snapshot()).toHaveProperty(["a.txt"]);
}

scenario("a served session has commands, prompts, wake-ups, interrupts and compaction", BOTH, async (name) => {
  const host = await probed(name, {
    models: ["gpt-5.2", "other"],
    format: "responses",
    files: { "a.txt": "alpha\nbeta\n", "asked.txt": "one\n", "locked.txt": "shut\n", "b.up": "low\n" },
    config: { hashline_edit: true, disabled_commands: ["withdrawn", "review"] },
    hostConfig: {
      permission: {
        edit: { "a.txt": "ask", "locked.txt": "deny" },
        bash: { "rm *": "deny" },
        external_directory: "deny",
        task: { oracle: "deny" },
      },
      agent: { careful: { mode: "primary", description: "Careful", permission: { bash: { "echo *": "deny" } } } },
      command: { side: { template: "Do it. [[side]]", agent: "general", subtask: true }, withdrawn: { template: "x" } },
      lsp: {
        loud: {
          command: [process.execPath, checkoutPath("apps/opencode-plugin/test/language-server.mjs")],
          extensions: [".up"],
        },
      },
      formatter: {
        upper: { command: ["sh", "-c", 'tr a-z A-Z <"$0" >"$0.new"; mv "$0.new" "$0"', "$FILE"], extensions: [".up"] },
      },
    },
  });
  const server = await serveOpenCode(host);
  if (name === "opencode1") {
    expect((await server.api("GET", "/command")).map((each) => each.name)).not.toContain("withdrawn");
  }
  const review = { name: "review", description: "Switched off by disabled_commands" };
  await expect
    .poll(() => server.api("GET", "/command"), { timeout: 30_000 })
    .toContainEqual(expect.objectContaining(review));
  for (const command of name === "opencode1" ? ["review"] : ["review", "withdrawn"]) {
    await (await server.session()).command(command).catch(String);
    await expect.poll(server.stderr).toContain(`/${command}: disabled_commands switches it off.`);
  }
  for (const part of [commands, permissions, inheritance, background, compaction]) await part(host, server);
});

async function permissions(host, server) {
  const session = await server.session();
  const asked = [];
  const answering = (reply, step) => (request) => {
    asked.push(server.answer(reply));
    return typeof step === "function" ? step(request) : step;
  };
  const main = [
    together(read("a.txt"), read("locked.txt"), read("b.up")),
    answering("once", replace("a.txt", "beta", "gamma")),
    replace("locked.txt", "shut", "open"),
    replace("b.up", "low", "high"),
    call("hashline_edit", { path: "../outside.txt", edits: [{ op: "insert_after", lines: ["x"] }] }),
    delegate("kid", { subagent_type: "oracle" }),
    answering("once", read("asked.txt")),
    answering("once", shell("echo asked-$((1+1))")),
    answering("reject", replace("asked.txt", "one", "two")),
  ];
  const { of } = await turn(host, session, { main }, () => session.prompt("Edit."));
  const [edit, , , refused] = await Promise.all(asked);
  expect(of("main")[0].toolNames.filter((tool) => /edit|patch/.test(tool))).toContain("hashline_edit");
  expect(edit.metadata.diff).toContain("-beta\n+gamma");
  expect(refused.metadata.diff).toContain("-one\n+two");
  if (host.name === "opencode1") expect(of("main")[4].latest).toContain("1:1 Too loud.");
  expect(of("main")[8].latest).toContain("asked-2");
  expect(of("main")).toHaveLength(main.length);
  expect(of("kid")).toEqual([]);
  expect(host.project.snapshot()).toEqual({
    "a.txt": "alpha\ngamma\n",
    "asked.txt": "one\n",
    "locked.txt": "shut\n",
    "b.up": "HIGH\n",
  });
  expect(() => host.project.read("../outside.txt")).toThrow();
  // The stored call is drawn as an edit, but the model gets its own back.
  expect(JSON.stringify(of("main")[5].rawHistory)).not.toContain('"name":"edit"');
}

async function inheritance(host, server) {
  const session = await server.session();
  const script = {
    main: [delegate("kid", { subagent_type: "general" })],
    kid: [together(shell("echo no >kid.txt"), shell("printf yes-%s 1"))],
  };
  const { of } = await turn(host, session, script, () => session.command("agent", "careful Delegate."));
  expect(of("kid")[1].results[1]).toContain("yes-1");
  // A child that the host starts itself is bound too.
  const side = host.model.play({ side: script.kid });
  await Promise.all([session.idle(), session.command("side")]);
  expect((await side.request("side", 1)).results[1]).toContain("yes-1");
  expect(host.project.snapshot()).not.toHaveProperty(["kid.txt"]);
}

async function background(host, server) {
  const session = await server.session();
  const finish = gate();
  const start = (kid) => delegate(kid, { subagent_type: "explore", run_in_background: true });
  const script = {
    main: [start("quick"), "Waiting.", start("slow"), stall("Working")],
    quick: [stall("Found it.", finish.opened)],
    slow: [stall()],
  };
  const recording = await turn(host, session, script, () => session.prompt("Search."));
  finish.open();
  expect((await recording.request("main", 2)).latest).toContain("Found it.");
  const [parent, child] = await Promise.all([recording.request("main", 3), recording.request("slow")]);
  await Promise.all([session.idle(), session.interrupt()]);
  expect(await Promise.all([parent.dropped, child.dropped])).toEqual([true, true]);
  const next = await turn(host, session, {}, () => session.prompt("Carry on."));
  expect(recording.of("main")).toHaveLength(4);
  expectStablePrefix([...recording.of("main"), ...next.requests]);
  if (host.name === "opencode1") {
    // The TUI draws each call as a task that leads to its child, and shows why the agent woke.
    const parts = (await server.api("GET", `/session/${session.id}/message`)).flatMap((message) => message.parts);
    const children = await server.api("GET", `/session/${session.id}/children`);
    const linked = parts.filter(({ tool }) => tool === "task").map(({ state }) => state.metadata.sessionId);
    expect(linked.sort()).toEqual(children.map(({ id }) => id).sort());
    expect(parts).toContainEqual(expect.objectContaining({ ignored: true, text: expect.stringMatching(/^Task bg_/) }));
  }
  expect(next.requests.map(({ latest }) => latest)).toEqual([expect.stringContaining("Carry on.")]);
}

async function compaction(host, server) {
  const session = await server.session();
  await turn(host, session, { main: [read("a.txt")] }, () => session.prompt("Read."));
  await turn(host, session, { main: () => SUMMARY }, session.compact);
  const { requests } = await turn(host, session, { main: [read("a.txt")] }, () => session.prompt("Next."));
  for (const { messages } of requests) {
    expect(messages.map(({ text }) => text).join("\n")).toMatch(
      /The summary\.[\s\S]*Kept through a manual compaction\./,
    );
  }
  expect(host.logged("event")).toContainEqual({ type: "compacted" });
  const script = { main: [delegate("kid", { subagent_type: "explore" })], kid: ["Found it."] };
  const { of } = await turn(host, session, script, () => session.prompt("Search."));
  expect(JSON.stringify(of("kid")[0].messages)).not.toContain("Kept through");
}

const SUMMARY = "## Objective\nThe summary.";
