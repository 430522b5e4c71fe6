import {
  ALL_HOSTS,
  anchorOf,
  call,
  delegate,
  read,
  scenario,
  shell,
  testHost,
  together,
  write,
} from "@omo/testkit/vitest";
import { expect } from "vitest";

const FILES = { "notes.txt": "alpha\nbeta\n" };
const REFUSAL = /denied|deny|denies|not allowed|prevents|read-only|rejected|refus/i;

const config = {
  hashline_edit: true,
  permission: { bash: { "printf * global *": "deny" } },
  agents: { sisyphus: { permission: { bash: { "printf * parent *": "deny" } } } },
};

/** Each prints `<word> says-42` only when it runs. */
const say = (word) => shell(`printf '%s says-%d' ${word} 42`);

const ATTEMPTS = [
  together(read("notes.txt"), say("free"), say("global"), say("parent")),
  ({ results }) =>
    together(
      call("hashline_edit", {
        path: "notes.txt",
        edits: [{ op: "replace", at: anchorOf(results[0], "beta"), lines: ["changed"] }],
      }),
      call("hashline_edit", { path: "by-anchors.txt", edits: [{ op: "insert_after", lines: ["new"] }] }),
      write("by-host.txt", "new\n"),
    ),
];

scenario("the host's ban on edits and the user's rules hold for the agent and its child", ALL_HOSTS, async (name) => {
  const host = await testHost(name, { files: FILES, config, forbidEdits: true });
  const run = await host.run({
    main: [...ATTEMPTS, delegate("child", { category: "quick" }), "Nothing could be changed."],
    child: [...ATTEMPTS, "I was refused."],
  });

  expect(host.project.snapshot()).toEqual(FILES);
  for (const conversation of ["main", "child"]) {
    const [, free, global, parent, edited, created] = run.sent(conversation, 2).results;
    expect(free).toContain("free says-42");
    for (const result of [global, parent, edited, created]) {
      expect.soft(result, conversation).toMatch(REFUSAL);
      expect.soft(result, conversation).not.toContain("says-42");
    }
  }
  expect(run.sent("main", 3).latest).toContain("I was refused.");
  expect(run.code).toBe(0);
});
