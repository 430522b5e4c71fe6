import { createRequire } from "node:module";
import { dirname } from "node:path";
import {
  ALL_HOSTS,
  anchorOf,
  call,
  delegate,
  expectStablePrefix,
  fail,
  folderAt,
  grep,
  read,
  scenario,
  shell,
  testHost,
  together,
  write,
} from "@omo/testkit/vitest";
import { expect } from "vitest";

const FILE = "classes/semver.js";
const [RIGHT, WRONG, MEDDLED] = ["this.minor++", "this.minor += 2", "this.minor += 3"];
const CHECK = shell("node check.js");

/** The source of the semver package, and a check that needs it whole. */
const SOUND = {
  ...folderAt(dirname(createRequire(import.meta.url).resolve("semver/package.json"))).snapshot(),
  "check.js": "console.log('next:', require('./').inc('1.2.3', 'preminor'))\n",
};

const withLine = (text) => ({ ...SOUND, [FILE]: SOUND[FILE].replace(RIGHT, text) });
const mend = (at) => call("hashline_edit", { path: FILE, edits: [{ op: "replace", at, lines: [`        ${RIGHT}`] }] });

async function mainJob(name, options = {}) {
  const host = await testHost(name, { files: withLine(WRONG), config: { hashline_edit: true }, ...options });
  const run = await host.run(
    {
      main: [
        together(
          CHECK,
          delegate("search", { subagent_type: "explore" }),
          delegate("down", { subagent_type: "oracle" }),
        ),
        read(FILE),
        ({ latest }) => {
          // The user changes the line after the model has read it.
          host.project.write({ [FILE]: withLine(MEDDLED)[FILE] });
          return mend(anchorOf(latest, WRONG));
        },
        ({ latest }) => {
          expect(host.project.snapshot(), "a stale anchor changes nothing").toEqual(withLine(MEDDLED));
          return mend(anchorOf(latest, MEDDLED));
        },
        CHECK,
        "Mended the bump.",
      ],
      search: [
        together(grep("this.minor .= "), shell("echo planted > by-shell.txt"), write("by-tool.txt", "planted\n")),
        `It is in ${FILE}, under the preminor case.`,
      ],
      down: [fail(400, "the oracle is out of order")],
    },
    { prompt: "A preminor bump skips a version. Fix it." },
  );

  expect(host.project.snapshot()).toEqual(SOUND);
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining("Mended the bump.") });

  const [failing, report, failure] = run.sent("main", 1).results;
  expect(failing).toContain("next: 1.4.0-0");
  expect(report).toContain("under the preminor case");
  expect(run.sent("main", 5).latest).toContain("next: 1.3.0-0");
  expect(run.of("main")).toHaveLength(6);
  expectStablePrefix(run.of("main"));

  expect(failure).toContain("the oracle is out of order");
  expect(run.of("down"), "a rejected request is not tried again").toHaveLength(1);

  const [orchestrator, searcher] = [run.sent("main", 0), run.sent("search", 0)];
  expect(orchestrator.system).toMatch(/You are Sisyphus/);
  expect(orchestrator.toolNames).toEqual(expect.arrayContaining(["delegate_task", "hashline_edit"]));
  expect(searcher.system).not.toMatch(/You are Sisyphus/);
  expect(JSON.stringify(searcher.messages)).not.toContain("skips a version");
  expect(searcher.toolNames.filter((tool) => ["delegate_task", "hashline_edit"].includes(tool))).toEqual([]);
  expect(run.sent("search", 1).results[0]).toContain(WRONG);
}

const TITLE = "delegates, reads, edits by anchors and verifies, past a stale anchor and a failing child";

scenario(TITLE, ALL_HOSTS, mainJob);

// For these names OpenCode swaps its edit tools for a patch tool.
scenario(`under a GPT model, ${TITLE}`, ["opencode1", "opencode2"], (name) =>
  mainJob(name, { models: ["gpt-5.2"], format: "responses" }),
);
