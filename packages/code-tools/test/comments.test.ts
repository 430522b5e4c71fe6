import { needlessComments } from "@omo/code-tools";
import { commentChecker } from "@omo/code-tools/feature";
import { fakeHarness } from "@omo/testkit/fake";
import { expect, test } from "vitest";

const linesOf = async (...given) => (await needlessComments(...given)).map(({ line }) => line);
const SAID = "Return the total";

// The mark, and a string that holds a needless comment on a line of its own.
test.each([
  ["ts", "//", "`", "`"],
  ["tsx", "//", "`", "`"],
  ["js", "//", "`", "`"],
  ["py", "#", '"""', '"""'],
  ["java", "//", '"""', '"""'],
  ["c", "//", '"\\', '"', "\\"],
  ["cpp", "//", 'R"(', ')"'],
  ["cs", "//", '@"', '"'],
  ["go", "//", "`", "`"],
  ["rs", "//", 'r#"', '"#'],
  ["php", "//", "<<<EOT", "EOT;"],
  ["rb", "#", "<<~EOT", "EOT"],
  ["kt", "//", '"""', '"""'],
  ["swift", "//", '"""', '"""'],
  ["dart", "//", "'''", "'''"],
  ["scala", "//", '"""', '"""'],
  ["sh", "#", "<<EOT", "EOT"],
  ["lua", "--", "[[", "]]"],
  ["sql", "--", "'\\", "'", "\\"],
])("in %s, a comment is found and a string is not", async (extension, mark, open, close, more = "") => {
  const lines = [
    extension === "php" ? "<?php" : "",
    `s = ${open}`,
    `  ${mark} ${SAID}${more}`,
    `  return total${more}`,
    close,
    `  ${mark} ${SAID}`,
    "  return total",
  ];
  expect(await linesOf(`a.${extension}`, lines.join("\n"))).toEqual([6]);
  expect(await linesOf(`A.${extension.toUpperCase()}`, `\uFEFF${lines.join("\r\n")}`)).toEqual([6]);
});

test.each([
  "// Increment the counter\ncounter++;",
  "count += 1; // increment count",
  "/* Loop through the users */\nfor (const user of users) {}",
  "// Get the user name\nconst name = user.getName();",
  "// Check if the user is valid\nif (isValid(user)) {}",
  "// Changed from var to const\nconst a = 1;",
  "// NEW: retries\nretry();",
  "// Added error handling\ntry {} catch {}",
  "// ... existing code ...",
])("needless: %s", async (code) => expect(await linesOf("a.ts", code)).toEqual([1]));

test.each([
  ["a.ts", "/** Return the total */\nreturn total;"],
  ["a.rs", "/// Return the total\nreturn total;"],
  ["a.go", "// Close the file\nfunc Close(file File) {}"],
  ["a.ts", "// eslint-disable-next-line the eslint\neslint(disable, next, line);"],
  ["a.py", "x = 1  # type: ignore"],
  ["a.ts", "// Updated for the MIT licence\nrun();"],
  ["a.ts", "// Changed to a set because lookups dominate\nconst a = new Set();"],
  ["a.ts", "// TODO return the total\nreturn total;"],
  ["a.ts", "// Return the total\n// in cents.\nreturn total;"],
  ["a.ts", "// Return the total in cents\nreturn total;"],
  ["a.ts", "// When the user logs in\nuser.logIn(when);"],
  ["a.ts", 'const a = "// Added a thing";'],
  ["a.c", "kString = 2, // A string."],
  ["a.c", "#define OLD 0 /* Removed from version 1.1 */"],
  ["a.md", "# Added a thing"],
])("left alone in %s: %s", async (path, code) => expect(await linesOf(path, code)).toEqual([]));

test("only new comments count", async () => {
  const old = `// ${SAID}\nreturn total;\n`;
  expect(await linesOf("a.ts", `run();\n  // ${SAID}\n  return total + 0;`, old)).toEqual([]);
  expect(await linesOf("a.ts", old + old, old)).toEqual([3]);
});

test("the note follows an edit, in the user's words when they gave some", async () => {
  const customPrompt = "Tidy up: {{comments}}";
  const { hooks, project, session } = await fakeHarness([commentChecker({ customPrompt })]);
  async function write(content, failed) {
    const call = {
      id: "1",
      tool: "write",
      input: { content },
      actions: [{ kind: "write", path: project.path("a.ts") }],
    };
    await hooks.beforeTool(call, session);
    project.write({ "a.ts": content });
    return (await hooks.afterTool({ ...call, result: { text: "", failed } }, session)).note;
  }
  expect(await write("// Added a <b> $& thing\n")).toBe(
    'Tidy up: <comments file="a.ts">\n<comment line="1" problem="narrates the change">// Added a &lt;b&gt; $&amp; thing</comment>\n</comments>',
  );
  expect(await write("// Added a <b> $& thing\nrun();\n")).toBeUndefined();
  expect(await write("// Added a second\n", true)).toBeUndefined();
});
