import { existsSync } from "node:fs";
import { call, delegate, edit, gate, scenario, stall, testHost, testTui, write } from "@omo/testkit/vitest";
import { expect } from "vitest";

const background = { subagent_type: "explore", run_in_background: true };

scenario("the TUI shows edits, takes messages while tasks run, and stops them all", ["codex"], async (name) => {
  const host = await testHost(name, { config: { hashline_edit: true } });
  const finish = gate();
  const model = host.model.play({
    main: [
      call("hashline_edit", { path: "a.txt", edits: [{ op: "insert_after", lines: ["alpha"] }] }),
      delegate("first", background),
      "Waiting.",
      "Still here.",
      delegate("second", background),
      "Waiting again.",
      "Stopped.",
    ],
    first: [stall("First result.", finish.opened)],
    second: [stall()],
  });
  const tui = testTui(host, { rows: 60, args: ["$omo:hephaestus Begin."] });
  await tui.shows(/Switched to hephaestus[\s\S]*Edited a\.txt[\s\S]*\+alpha[\s\S]*omo: waiting for tasks/);

  await tui.send("Are you there?");
  await tui.shows("Still here.");
  finish.open();
  const second = await model.request("second", 0);
  expect(model.of("main")[4].latest).toContain("First result.");

  await tui.shows(/Waiting again[\s\S]*omo: waiting for tasks/);
  tui.press("Escape");
  expect(await second.dropped).toBe(true);
  await tui.shows("interrupted");
  await tui.send("What now?");
  expect((await model.request("main", 6)).latest).toContain("What now?");

  tui.type("$omo:prom");
  await tui.shows(/prometheus.*Skill/);
});

scenario("a plan is made and carried out in the TUI, and leaving ends the session", ["codex"], async (name) => {
  const hooks = { SessionEnd: [{ hooks: [{ type: "command", command: "echo >> ~/ended" }] }] };
  const host = await testHost(name, { home: { ".claude/settings.json": { hooks } } });
  const plan = ".omo/plans/greet.md";
  const model = host.model.play({
    main: [
      write("early.txt", "no\n"),
      write(plan, "- [ ] greet\n"),
      "Planned.",
      "Not yet.",
      delegate("kid", { category: "quick" }),
      edit(plan, "- [ ] greet", "- [x] greet"),
      "Carried out.",
    ],
    kid: [write("hello.txt", "hello\n")],
  });
  const tui = testTui(host, { rows: 60, args: ["$omo:prometheus Plan a greeting."] });
  await tui.shows("Planned.");
  await tui.send("$omo:start-work ");
  await tui.shows(/Switched to atlas[\s\S]*Carried out/);
  expect(model.of("main")[3].system).toContain("You are Atlas");
  expect(host.project.snapshot()).toEqual({ [plan]: "- [x] greet\n", "hello.txt": "hello\n" });

  await tui.send("/quit ");
  expect(await tui.exited()).toBe(0);
  const ended = () => existsSync(host.home.path("ended")) && host.home.read("ended");
  await expect.poll(ended, { timeout: 30_000 }).toBe("\n");
});
