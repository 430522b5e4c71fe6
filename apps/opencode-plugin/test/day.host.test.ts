import { existsSync } from "node:fs";
import {
  anchorOf,
  call,
  delegate,
  fail,
  gate,
  processesIn,
  read,
  scenario,
  serveOpenCode,
  shell,
  testHost,
} from "@omo/testkit/vitest";
import { expect } from "vitest";
import { turn } from "./turn.ts";

const BOTH = ["opencode1", "opencode2"] as const;
const PATIENCE = { timeout: 30_000 };

const skill = (name: string): string =>
  `---\nname: ${name}\ndescription: About ${name}\n---\nBody-${name} !\`touch ran-${name}\``;

const textOf = ({ messages }): string => messages.map(({ text }) => text).join("\n");

async function skillCommands(host, server) {
  const session = await server.session();
  for (const name of ["off", "denied"]) await expect(session.command(name)).rejects.toThrow();
  expect(server.stderr()).toMatch(/\/off: This skill is switched off[\s\S]*\/denied: .*denied to/);
  const { requests } = await turn(host, session, {}, () => session.command("hosts"));
  expect(requests[0].latest).toContain("Body-hosts");
  expect(Object.keys(host.project.snapshot()).filter((name) => name.startsWith("ran-"))).toEqual(["ran-hosts"]);
}

async function pickedSkills(host, server) {
  const session = await server.session();
  const message = { text: "Use @off and @both", skills: [{ id: "off" }, { id: "both" }] };
  const { requests } = await turn(host, session, {}, () =>
    server.api("POST", `/session/${session.id}/prompt`, message),
  );
  expect(textOf(requests[0]).match(/Body-\w+/g)).toEqual(["Body-both"]);
  const { id } = await server.api("POST", `/session/${session.id}/fork`, {});
  const fork = host.model.play({});
  const idle = server.event("idle", ({ sessionID }) => sessionID === id);
  await Promise.all([idle, server.api("POST", `/session/${id}/prompt`, { text: "Go on." })]);
  expect(textOf(fork.requests[0])).toContain("Body-both");
}

async function skillFiles(host, server) {
  const session = await server.session();
  const main = [call("skill", { name: "mine" }), read(host.home.path(".omo/skills/mine/more/notes.md"))];
  const { of } = await turn(host, session, { main }, () => session.prompt("Load it."));
  expect(of("main")[2].latest).toContain("Further notes");
}

async function undo(host, server) {
  const session = await server.session();
  const touch = async (text) =>
    (await turn(host, session, { main: [read("big.txt", { limit: 1 })] }, () => session.prompt(text))).of("main")[1];
  expect(textOf(await touch("Read, as in @mine"))).toMatch(/Body-mine[\s\S]*Use tabs\./);
  const messages = await server.api("GET", `/session/${session.id}/message`);
  const first = messages.map((message) => message.info ?? message).find(({ role, type }) => (role ?? type) === "user");
  const revert = host.name === "opencode1" ? "revert" : "revert/stage";
  await server.api("POST", `/session/${session.id}/${revert}`, { messageID: first.id });
  const again = await touch("Read.");
  expect(textOf(again)).not.toContain("Body-mine");
  expect(again.results).toHaveLength(1);
  expect(again.latest).toContain("Use tabs.");
}

async function overflow(host, server) {
  const session = await server.session();
  const steps = [read("big.txt"), fail(400, "This model's maximum context length is 200000 tokens.")];
  const isSummary = ({ latest }) => latest.includes("You MUST summarize");
  const retried = gate();
  const { of } = host.model.play({
    main(request) {
      // The host may ask for one before it is interrupted.
      if (isSummary(request)) return new Promise(() => {});
      if (steps.length === 0) retried.open();
      return steps.shift() ?? "Done.";
    },
  });
  await session.prompt("Read it all.");
  await retried.opened;
  expect(of("main").findLast((request) => !isSummary(request)).results[0]).toMatch(/line 1 [\s\S]*Cut here/);
}

const rewrite = (path) => [
  read(path),
  ({ latest }) =>
    call("hashline_edit", { path, edits: [{ op: "replace", at: anchorOf(latest, "old"), lines: ["new"] }] }),
];

async function formatters(host, server) {
  const session = await server.session();
  host.model.play({ main: [...rewrite("marked.up"), ...rewrite("stuck.slow")] });
  await session.prompt("Edit.");
  await expect.poll(() => host.project.snapshot(), PATIENCE).toHaveProperty(["slow/started"]);
  expect.soft(host.project.read("marked.up")).toBe("\uFEFFTOP\nNEW\n");
  await Promise.all([session.idle(), session.interrupt()]);
  // Left running, it would later write over newer edits.
  await expect.poll(() => processesIn(host.project.path("slow")), PATIENCE).toEqual([]);
}

async function killed(host, server) {
  const session = await server.session();
  const kid = [
    shell("cd kept; sleep 600 >/dev/null 2>&1 & echo $! >pid; env"),
    shell("cd sub && touch started && sleep 600"),
  ];
  const { of } = host.model.play({ main: [delegate("kid", { subagent_type: "general" })], kid });
  await session.prompt("Work.");
  await expect.poll(() => host.project.snapshot(), PATIENCE).toHaveProperty(["sub/started"]);
  expect.soft(of("kid")[1].latest).not.toMatch(/^OMO_HOST|COMPILE_CACHE/m);
  expect(processesIn(host.project.path("sub"))).not.toEqual([]);
  const kept = processesIn(host.project.path("kept"));
  server.process.kill("SIGKILL");
  await expect.poll(() => processesIn(host.project.path("sub")), PATIENCE).toEqual([]);
  // What a finished command left in the background is the user's.
  expect(processesIn(host.project.path("kept"))).toEqual(kept);
  if (kept.length > 0) process.kill(Number(host.project.read("kept/pid")));
}

scenario("skills, undo, an overflow, formatters and a kill, with every feature on", BOTH, async (name) => {
  const host = await testHost(name, {
    files: {
      "big.txt": Array.from({ length: 900 }, (_, line) => `line ${line + 1} of a file that is long enough\n`).join(""),
      "sub/.keep": "",
      "kept/.keep": "",
      "slow/.keep": "",
      "marked.up": "\uFEFFtop\nold\n",
      "stuck.slow": "old\n",
      ".omo/rules/tabs.md": "---\nglobs: '*.txt'\n---\nUse tabs.",
    },
    home: {
      ".agents/skills/off/SKILL.md": skill("off"),
      ".agents/skills/both/SKILL.md": skill("both"),
      "extra/denied/SKILL.md": skill("denied"),
      "extra/hosts/SKILL.md": skill("hosts"),
      ".omo/skills/mine/SKILL.md": skill("mine"),
      ".omo/skills/mine/more/notes.md": "Further notes",
    },
    config: {
      disabled_skills: ["off"],
      hashline_edit: true,
      agents: { sisyphus: { permission: { skill: { denied: "deny" } } } },
      experimental: { aggressive_truncation: true },
    },
    hostConfig: {
      skills: { paths: ["~/extra"] },
      formatter: {
        dropsMark: {
          command: ["sh", "-c", 'tail -c +4 "$0" | tr a-z A-Z >"$0.new"; mv "$0.new" "$0"', "$FILE"],
          extensions: [".up"],
        },
        hangs: { command: ["sh", "-c", "cd slow && touch started && exec sleep 600"], extensions: [".slow"] },
      },
    },
  });
  const server = await serveOpenCode(host);
  const own = name === "opencode1" ? [skillCommands] : [pickedSkills, overflow];
  for (const part of [...own, skillFiles, undo]) await part(host, server);
  // Bun's compile cache cannot be kept to omo: it would take in every plugin that loads later.
  expect.soft(existsSync(host.home.path(".omo/cache/bun"))).toBe(false);
  if (process.platform === "linux") for (const part of [formatters, killed]) await part(host, server);
});
