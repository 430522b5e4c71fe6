import { hashline } from "@omo/hashline/feature";
import { diskFiles, fakeHarness } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { anchor, anchorsOf, numbered } from "./support.ts";

const SOURCE = numbered(9);
const at = anchorsOf(SOURCE);
const REPLACE = { path: "a.txt", edits: [{ op: "replace", at: at(2), lines: ["X"] }] };
const EDITED = SOURCE.replace("line 2", "X");
const viewerCannotEdit = { name: "limits", hidesTool: ({ like }, { agent }) => like === "edit" && agent === "viewer" };

async function start({ options, host, content = SOURCE } = {}) {
  const harness = await fakeHarness((services) => [viewerCannotEdit, hashline(services, options)], {
    files: { "a.txt": content },
    host,
  });
  const path = harness.project.path("a.txt");
  /** What the host's own read or search would report. */
  function show(
    lines = SOURCE.trimEnd().split("\n"),
    { firstLine = 1, session = harness.session, kind = "read" } = {},
  ) {
    const body = lines.map((line, index) => `${firstLine + index}: ${line}`).join("\n");
    const quotes = [{ path, firstLine, lines, start: 4, end: 4 + body.length }];
    const result = { text: `top\n${body}\nend`, quotes };
    return harness.hooks.afterTool({ id: "1", tool: kind, input: {}, actions: [{ kind, path }], result }, session);
  }
  const edit = (input = REPLACE, access) => harness.call("hashline_edit", input, access);
  return { ...harness, path, show, edit, content: () => harness.project.read("a.txt") };
}

test("takes the place of the host's edit tools, and asks once with the diff", async () => {
  const { hooks, session, show, edit, content, path } = await start();
  expect(hooks.tools.map(({ name }) => name)).toEqual(["hashline_edit"]);
  expect(["edit", "patch", "write"].map((tool) => hooks.offers({ tool }, session))).toEqual([false, false, true]);
  await show();
  const { permits, change } = await edit();
  expect(permits).toMatchObject([{ actions: [{ kind: "edit", path }], change }]);
  expect(change.diff).toContain("-line 2\n+X\n");
  expect(content()).toBe(EDITED);
});

test("tags only the lines that are the file's, from its own bytes", async () => {
  const long = "x".repeat(300);
  const source = `\ufeffone\r\ntwo\r\n${long}\r\nfour\r\n`;
  const tag = anchorsOf(source);
  const { show, edit } = await start({ content: source });
  const { text, note } = await show(["\ufeffone\r", "other", long.slice(0, 100), "four"]);
  expect(text).toBe(
    `top\n${tag(1)}|one\n2: other\n${tag(3)}|${long.slice(0, 100)}… [line cut short]\n${tag(4)}|four\nend`,
  );
  expect(note).toContain("without an anchor");
  const rejected = await edit({ path: "a.txt", edits: [2, 3].map((line) => ({ op: "delete", at: tag(line) })) });
  expect(rejected.text).toMatch(/unknown_anchor.*not_shown/s);
});

test("a search hit can be edited", async () => {
  const { show, edit, content } = await start();
  expect((await show(["line 2"], { firstLine: 2, kind: "search" })).text).toBe(`top\n${at(2)}|line 2\nend`);
  await edit();
  expect(content()).toBe(EDITED);
});

test("what one session was shown says nothing for another, and is forgotten when it closes", async () => {
  const { hooks, session, show, edit } = await start();
  await show();
  expect((await edit(REPLACE, { session: { ...session, id: "other" } })).text).toContain("unknown_anchor");
  hooks.emit({ type: "closed" }, session);
  expect((await edit()).text).toContain("unknown_anchor");
});

test("an agent that cannot edit gets neither tags nor the read tool", async () => {
  const { hooks, session, show } = await start({ host: { tools: ["grep"] } });
  const viewer = { ...session, agent: "viewer" };
  expect((await show(undefined, { session: viewer })).text).toBeUndefined();
  expect([session, viewer].map((one) => hooks.offers({ tool: "hashline_read" }, one))).toEqual([true, false]);
});

test("without the hook, anchors come from hashline_read", async () => {
  const { show, call, edit, content } = await start({ options: { tagReads: false } });
  expect((await show()).text).toBeUndefined();
  const { text } = await call("hashline_read", { filePath: "a.txt", offset: "2", limit: 1 });
  await edit({ file_path: "a.txt", op: "replace", at: anchor(text, 2), lines: "X" });
  expect(content()).toBe(EDITED);
});

test("a refusal writes nothing", async () => {
  const { show, edit, content } = await start();
  await show();
  expect(await edit(REPLACE, { refuse: () => "Not today." })).toMatchObject({ failed: true, text: "Not today." });
  expect(content()).toBe(SOURCE);
});

test("a change made while the user decides is kept", async () => {
  const { show, edit, content, project } = await start();
  const meanwhile = (text, name = "a.txt") => ({ refuse: () => void project.write({ [name]: text }) });
  await show();
  await edit(REPLACE, meanwhile(`top\n${SOURCE}`));
  expect(content()).toBe(`top\n${EDITED}`);

  const theirs = content().replace("line 8", "theirs");
  expect((await edit({ path: "a.txt", op: "delete", at: at(8) }, meanwhile(theirs))).text).toContain("changed");
  expect(content()).toBe(theirs);

  expect((await edit({ path: "b", op: "insert_after", lines: ["ours"] }, meanwhile("theirs", "b"))).failed).toBe(true);
  expect(project.read("b")).toBe("theirs");
});

test("no reply shows a file that the session may not read", async () => {
  const { edit, content } = await start();
  const refuse = ({ actions }) => (actions[0].kind === "read" ? "No." : undefined);
  const rejected = await edit(REPLACE, { refuse });
  expect(rejected.text).toBe(
    `Edit rejected, nothing written.\nEdit 1, unknown_anchor: ${at(2)} is not an anchor that was shown for this file.`,
  );
  const appended = await edit({ path: "a.txt", op: "insert_after", lines: ["line 9"] }, { refuse });
  expect(appended.text).toBe("Edited a.txt (+1 -0).");
  expect(content()).toBe(`${SOURCE}line 9\n`);
});

test("creates a file as a write, through the files that the host lends", async () => {
  const { edit, project } = await start();
  const files = {
    read: (path) => diskFiles.read(`${path}.boxed`),
    write: (path, bytes) => diskFiles.write(`${path}.boxed`, bytes),
  };
  const { permits } = await edit({ path: "new/b", op: "insert_after", lines: ["X"] }, { files });
  expect(permits.map(({ actions }) => actions)).toEqual([[{ kind: "write", path: project.path("new/b") }]]);
  expect(project.snapshot()).toEqual({ "a.txt": SOURCE, "new/b.boxed": "X\n" });
});

test("anchors are true after the host's formatter, and its diagnostics follow", async () => {
  const { show, edit, content, project } = await start();
  await show();
  async function afterEdit() {
    project.write({ "a.txt": `// header\n${content().replace("X", "X;")}` });
    return "1 error";
  }
  const { text } = await edit(REPLACE, { afterEdit });
  expect(text).toMatch(/reformatted.*\n3#[a-z]{2}\|X;\n.*1 error$/s);
  await edit({ path: "a.txt", op: "delete", at: anchor(text, 3), to: at(8) });
  expect(content()).toBe("// header\nline 1\nline 9\n");
});

test("tagged lines do not reach a file through the host's own write or patch either", async () => {
  const { hooks, session, show, path, project } = await start();
  const { text } = await show();
  const verdict = (input, target = path) =>
    hooks.beforeTool({ id: "2", tool: "write", input, actions: [{ kind: "write", path: target }] }, session);
  expect((await verdict({ content: `new\n${at(7)}|changed` })).deny).toContain(`${at(7)}|`);
  expect((await verdict(`*** Add File: a.txt\n+${at(7)}|changed`)).deny).toContain(`${at(7)}|`);
  expect((await verdict({ content: text }, project.path("copy.txt"))).deny).toContain(`${at(1)}|`);
  expect(await verdict({ content: `${SOURCE}12#VK|example\n` })).toBeUndefined();
});
