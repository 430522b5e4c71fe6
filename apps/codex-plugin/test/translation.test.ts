import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { testFolder } from "@omo/testkit/fake";
import { expect, test, vi } from "vitest";
import { createExecRun } from "../src/exec-run.ts";
import { connect } from "../src/json-rpc.ts";
import { parseLaunchFlags, windowsArguments } from "../src/launch-flags.ts";
import { childPolicy, obeys } from "../src/sandbox/child-policy.ts";
import { readRecord } from "../src/thread-record.ts";
import { agentTag, followTranscript } from "../src/transcript.ts";
import { readPrompt } from "../src/typed-prompt.ts";

const sandboxWith = (entries, network = "restricted") => ({
  profile: {
    type: "managed",
    network,
    file_system: {
      type: "restricted",
      entries: Object.entries(entries).map(([path, access]) => ({ path: { type: "path", path }, access })),
    },
  },
});

test("a child's sandbox is accepted only when it grants nothing more", () => {
  const rules = { "/p": "write", "/p/.git": "read", "/secret": "deny" };
  const policy = childPolicy(sandboxWith(rules), { readOnly: false });
  expect(obeys(sandboxWith({ ...rules, "/helper": "read", "/more": "deny" }), policy)).toBe(true);
  const wider = [
    sandboxWith(rules, "enabled"),
    sandboxWith({ ...rules, "/other": "write" }),
    sandboxWith({ ...rules, "/secret/inner": "read" }),
    sandboxWith({ "/p": "write", "/p/.git": "read" }),
    sandboxWith({ "/p": "write", "/secret": "deny" }),
    { profile: { type: "disabled" } },
  ];
  expect(wider.map((sandbox) => obeys(sandbox, policy))).toEqual(wider.map(() => false));
  expect(() => childPolicy({ profile: { type: "external" } }, { readOnly: false })).toThrow('of the kind "external"');
});

test("launch flags are read in each spelling, and never out of a prompt", () => {
  const args = ["exec", "-cx=1", "--config=y=2", "-m", "-c", "--disable", "z", "-p", "work", "--", "-c", "w=3"];
  expect(parseLaunchFlags(args, true)).toEqual({
    overrides: ["x=1", "y=2", "features.z=false"],
    profile: "work",
    subcommand: "exec",
  });
  expect(parseLaunchFlags("exec explain -c x=1".split(" "), false)).toEqual({
    overrides: [],
    unrepeatable: "-c",
    subcommand: "exec",
    isGuessed: true,
  });
  for (const line of [["exec the plan"], ["-p", "exec"], ["resume", "exec"], ["--env", "exec"]])
    expect(parseLaunchFlags(line, true).subcommand).not.toBe("exec");
});

test("only a `codex exec` that is still running is signalled, and once", async ({ onTestFinished }) => {
  const codex = spawn("cat");
  vi.stubEnv("OMO_CODEX_PID", `${codex.pid}`);
  const kill = vi.spyOn(process, "kill");
  onTestFinished(() => void [codex.kill(), kill.mockRestore(), vi.unstubAllEnvs()]);
  const runOf = (line, exact, interactive) =>
    createExecRun(
      () => interactive,
      () => parseLaunchFlags(line.split(" "), exact),
    );
  const signals = () => kill.mock.calls.filter(([, signal]) => signal !== 0);

  for (const line of ["", "resume --last", "app-server --listen unix://"]) runOf(line, true, false).interrupt();
  runOf("exec the plan", false, true).interrupt();
  expect(signals()).toEqual([]);

  const [live, late] = [runOf("exec it", false, false), runOf("exec it", true, false)];
  live.interrupt();
  live.interrupt();
  await once(codex, "exit");
  late.interrupt();
  expect(signals()).toEqual([[codex.pid, "SIGINT"]]);
});

test("a message arrives whole, however it is cut and whatever breaks its text holds", async () => {
  const input = new PassThrough();
  const received = [];
  const { closed } = connect(input, new PassThrough(), { notification: (_, { text }) => received.push(text) });
  const text = "é\u2028\u2029\r\n😀";
  for (const byte of Buffer.from(`${JSON.stringify({ method: "m", params: { text } })}\r\n`.repeat(2)))
    input.write(Buffer.of(byte));
  input.end();
  await closed;
  expect(received).toEqual([text, text]);
});

test("a transcript is followed through long and unfinished lines", () => {
  const line = (text) =>
    `${JSON.stringify({ type: "response_item", payload: { role: "developer", content: [{ text }] } })}\n`;
  const last = line(`${agentTag("atlas")}\n`);
  const folder = testFolder({ "t.jsonl": line(`${agentTag("first")}\n${"é".repeat(2_000_000)}`) + last.slice(0, 20) });
  const transcript = Object.assign(followTranscript("id"), { path: folder.path("t.jsonl") });
  expect(transcript.read().agent).toBe("first");
  appendFileSync(transcript.path, last.slice(20));
  expect(transcript.read().agent).toBe("atlas");
});

test("records of format 1 open", ({ onTestFinished }) => {
  const home = testFolder({
    ".omo/codex/user.json": '{\n  "version": 1,\n  "agent": "prometheus"\n}\n',
    ".omo/codex/child.json": '{\n  "version": 1,\n  "thread": "01a2e1a6-ee08-7be3-b415-8ad4de54a9f6"\n}\n',
  });
  vi.stubEnv("HOME", home.root);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(["user", "child"].map(readRecord)).toEqual([
    { agent: "prometheus" },
    { thread: "01a2e1a6-ee08-7be3-b415-8ad4de54a9f6" },
  ]);
});

test.each([
  ["$omo:loop fix it", "/loop fix it", undefined],
  ["fix it $omo:loop", "/loop fix it", undefined],
  ["[$omo:atlas](/skills/atlas/SKILL.md) go", "go", "atlas"],
  ["$omo:atlas $omo:loop go", "/loop go", "atlas"],
  ["what is `$omo:atlas`, or $omo:other?", "what is `$omo:atlas`, or $omo:other?", undefined],
  ["```\n$omo:loop\n```", "```\n$omo:loop\n```", undefined],
])("%j reads as %j", async (typed, text, agent) => {
  const find = (name) => (name === "atlas" ? { name } : undefined);
  const harness = {
    team: { find, lead: find, disabled: [] },
    commands: async () => [{ name: "loop" }],
    beforePrompt: async () => undefined,
  };
  const read = await readPrompt(typed, { agent: "sisyphus" }, { harness });
  expect([read.text, read.plan?.agent]).toEqual([text, agent]);
});

test("a Windows command line is split as Windows does", () => {
  const line = String.raw`"C:\Program Files\codex.exe" -c "model=\"a b\"" -C "C:\my dir\\" C:\x\\y "" "use -p now"`;
  expect(windowsArguments(line)).toEqual(["-c", 'model="a b"', "-C", "C:\\my dir\\", "C:\\x\\\\y", "", "use -p now"]);
});
