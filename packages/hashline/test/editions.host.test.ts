import { chmodSync, readFileSync, statSync } from "node:fs";
import {
  ALL_HOSTS,
  anchorOf,
  call,
  delegate,
  grep,
  read,
  scenario,
  testHost,
  together,
  write,
} from "@omo/testkit/vitest";
import { expect } from "vitest";

const TAG = /\d+#[a-z]{2}\|/;
const WITH_OWN_READ = ALL_HOSTS.filter((name) => !name.startsWith("codex"));
const bytes = (text) => Buffer.from(text, "latin1");

/** Each has one line that holds `old`, and no other byte may change. */
const AWKWARD = {
  "mixed.txt": "\xef\xbb\xbfold mixed\r\nlf\nlone\rcr  \r\n\r\nunended",
  "latin1.txt": "caf\xe9\n\told latin1\n",
  "long.txt": `${"x".repeat(5000)}\nold long\n`,
};

const replace = (path, output, old, ...lines) =>
  call("hashline_edit", { path, edits: [{ op: "replace", at: anchorOf(output, old), lines }] });

/** Where each host keeps what it draws for the user. */
const SHOWN_TO_USER = {
  opencode1: ({ stdout }) => stdout,
  opencode2: ({ stdout }) => stdout,
  standalone: (_, { home }) => Object.values(home.snapshot()).join("\n"),
};

scenario("edits exactly, from reads and search hits, and keeps tags out of files", ALL_HOSTS, async (name) => {
  const source = "a(\n  b,\n);\n}\n}\n";
  const host = await testHost(name, {
    config: { hashline_edit: true },
    files: {
      ...Object.fromEntries(Object.entries(AWKWARD).map(([path, text]) => [path, bytes(text)])),
      "code.txt": source,
      "hit.txt": "one\n  needle\nthree\n",
    },
  });
  chmodSync(host.project.path("mixed.txt"), 0o755);
  const paths = Object.keys(AWKWARD);
  const searches = WITH_OWN_READ.includes(name);
  const seen = {};
  const step = (key, reply) => (request) => {
    seen[key] = request.latest;
    return reply(request.latest);
  };
  const run = await host.run(
    {
      main: [
        together(...paths.map((path) => read(path)), read("code.txt"), searches ? grep("needle") : read("hit.txt")),
        step("read", (shown) =>
          together(
            ...paths.map((path) => {
              const old = `old ${path.slice(0, -4)}`;
              return replace(path, shown, old, path === "latin1.txt" ? "\tnew latin1" : old.replace("old", "new"));
            }),
            // As models send it: another tool's name for the path, the anchor with its text, and one string.
            call("hashline_edit", {
              file_path: "hit.txt",
              edits: [
                { op: "replace", at: `${anchorOf(shown, "needle").toUpperCase()}|  needle`, lines: "  pin\n  tack" },
              ],
            }),
            replace("code.txt", shown, "  b,", "a(", "", "+ c", ");"),
          ),
        ),
        step("edited", () => replace("code.txt", seen.read, "a(", `${anchorOf(seen.read, "a(")}|z(`)),
        step("tagged", () => write("copy.txt", `${anchorOf(seen.read, "a(")}|a(\n`)),
        step("written", () => delegate("scout", { subagent_type: "explore", description: "Look" })),
        "Done.",
      ],
      scout: [read("hit.txt"), "Seen."],
    },
    { args: name.startsWith("opencode") ? ["--format", "json"] : [] },
  );

  for (const [path, text] of Object.entries(AWKWARD)) {
    expect(readFileSync(host.project.path(path), "latin1"), seen.edited).toBe(text.replace("old", "new"));
  }
  expect(statSync(host.project.path("mixed.txt")).mode & 0o777).toBe(0o755);
  // OpenCode 1 starts a new line at a lone CR, so its numbers are not the file's from there on.
  expect(seen.read.includes("without an anchor")).toBe(name === "opencode1");
  expect(host.project.read("hit.txt"), seen.edited).toBe("one\n  pin\n  tack\nthree\n");
  expect(host.project.read("code.txt")).toBe("a(\na(\n\n+ c\n);\n);\n}\n}\n");
  expect(seen.edited).toContain("repeats the line above");
  expect(seen.tagged).toContain("tagged_text");
  expect(seen.written).toContain("carries the anchor");
  expect(Object.keys(host.project.snapshot()).sort()).toEqual([...paths, "code.txt", "hit.txt"].sort());

  const { toolNames } = run.sent("main", 0);
  if (searches) expect(toolNames.filter((tool) => /edit|patch|hashline/.test(tool))).toEqual(["hashline_edit"]);
  if (searches) expect(SHOWN_TO_USER[name](run, host)).toContain(String.raw`-  needle\n+  pin\n+  tack\n`);

  const scout = run.sent("scout", 1);
  expect(scout.toolNames.filter((tool) => tool.includes("hashline"))).toEqual([]);
  expect(scout.latest).toContain("tack");
  expect(scout.latest).not.toMatch(TAG);
});

scenario("with the read enhancer disabled, anchors come from hashline_read alone", WITH_OWN_READ, async (name) => {
  const host = await testHost(name, {
    config: { hashline_edit: true, disabled_hooks: ["hashline-read-enhancer"] },
    files: { "a.txt": "alpha\nbeta\n" },
  });
  const run = await host.run({
    main: [
      together(read("a.txt"), grep("beta")),
      call("hashline_read", { path: "a.txt" }),
      ({ latest }) => replace("a.txt", latest, "beta", "gamma"),
    ],
  });
  expect(run.sent("main", 1).latest).toMatch(/beta.*beta/s);
  expect(run.sent("main", 1).latest).not.toMatch(TAG);
  expect(host.project.read("a.txt")).toBe("alpha\ngamma\n");
});

scenario("the host's formatter runs after an edit, and the reply's anchors follow it", ["opencode1"], async (name) => {
  const format = `const fs = require("fs"), file = process.argv[1];
    fs.writeFileSync(file, "// header\\n" + fs.readFileSync(file, "utf8").replace("// header\\n", ""));`;
  const host = await testHost(name, {
    config: { hashline_edit: true },
    hostConfig: { formatter: { header: { command: [process.execPath, "-e", format, "$FILE"], extensions: [".txt"] } } },
    files: { "a.txt": "alpha\nbeta\n" },
  });
  const run = await host.run({
    main: [
      read("a.txt"),
      ({ latest }) => replace("a.txt", latest, "beta", "gamma"),
      ({ latest }) => replace("a.txt", latest, "gamma", "delta"),
    ],
  });
  expect(run.sent("main", 2).latest).toMatch(/reformatted.*\n3#[a-z]{2}\|gamma/s);
  expect(host.project.read("a.txt")).toBe("// header\nalpha\ndelta\n");
});
