import { call, delegate, gate, scenario, stall, testHost, testTui } from "@omo/testkit/vitest";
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
