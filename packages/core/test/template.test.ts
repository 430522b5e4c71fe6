// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the placeholders under test
import { tmpdir } from "node:os";
import { runProcess, shellArgv } from "@omo/core/process";
import { expandTemplate, snippetsIn } from "@omo/core/template";
import { expect, test } from "vitest";

const cwd = tmpdir();
const shell = (command, parameters) => runProcess(shellArgv(command, ...parameters), { cwd });
const expand = (template, args = "", options = {}) => expandTemplate(template, args, { cwd, shell, ...options });

test.each([
  ["Fix $ARGUMENTS.", 'a "b c"', 'Fix a "b c".'],
  ["$2 then $1", `don't "b c"`, "b c then don't"],
  ["$0 to $1", "a b", "a to b"],
  ["$ARGUMENTS[1] ${1}", "a b", "b a"],
  ["$1 costs $5, $1.50 or $100 in $HOME", "a", "a costs $5, $1.50 or $100 in $HOME"],
  ["$1\n```sh\ndirname $0\n```", "a", "a\n```sh\ndirname $0\n```"],
  ["Issue $1", "12 with care", "Issue 12\n\nARGUMENTS: 12 with care"],
  ["Review.", "x", "Review.\n\nARGUMENTS: x"],
  ["Say $ARGUMENTS", "$1 $& !`echo ran`", "Say $1 $& !`echo ran`"],
  ["!`echo '$ARGUMENTS'` !`printf '\\44%s' 1`", "", "$1"],
  ["!`echo a b | awk '{print $2}'` !`echo '$1'`", "x", "b x"],
  ["!`printf '[%s]' $ARGUMENTS $3`", 'a "b c"', "[a][b c]"],
  ["!`echo out; echo err >&2; exit 3`", "", "out\nerr\n[Exit code 3]"],
  ["```!\necho one\necho $(($1 + 1))\n```", "1", "one\n2"],
])("%j with %j", async (template, args, expected) => {
  expect(await expand(template, args)).toBe(expected);
});

test("named arguments and variables", async () => {
  const options = { names: ["issue", "branch"], variables: { ROOT: "/my plugin" } };
  expect(await expand("$issue[$branch] ${ROOT} !`printf %s. ${ROOT}/x`", "7", options)).toBe(
    "7[] /my plugin /my plugin/x.",
  );
});

test.each([
  "!`echo $ARGUMENTS`",
  '!`echo "$ARGUMENTS"`',
  "!`echo '$ARGUMENTS'`",
  `!\`echo "$(echo "$ARGUMENTS")"\``,
  `!\`: \\' "it's" '\\'; echo "$ARGUMENTS"\``,
  "```!\ncat <<END\n$ARGUMENTS\nEND\n```",
  "```!\ncat <<'END'\n$ARGUMENTS\nEND\n```",
])("arguments stay text in %j", async (template) => {
  for (const args of ["a; echo b", "$(echo a) `echo b` $HOME", "it's * > | & \\ #", 'a"b']) {
    expect(await expand(template, args)).toBe(args);
  }
});

test("an argument that the shell would run anyway is refused", async () => {
  await expect(expand("!`echo $(($1))`", "a[$(true)]")).rejects.toThrow("could run");
  await expect(expand("```!\ncat <<'END'\n$ARGUMENTS\nEND\n```", "a\nEND\necho b")).rejects.toThrow("only END");
});

test("prose about an exclamation mark is no snippet, and nothing runs without a shell", async () => {
  expect(snippetsIn("Use `!` or `?`, `vec!` and `x`. Now: !`date`")).toEqual(["date"]);
  expect(await expand("!`echo $1`", "a", { shell: undefined })).toBe("[Not run: project not trusted]\n\nARGUMENTS: a");
});

test("files are attached once, and not for code, addresses or a command's output", async () => {
  const read = async (path) => (path.endsWith("none") ? undefined : "!`echo ran` @b");
  expect(await expand("See @$1, @a.md. @none `@c` me@d !`echo @e`", "a.md", { read })).toBe(
    'See @a.md, @a.md. @none `@c` me@d @e\n\n<file path="a.md">\n!`echo ran` @b\n</file>',
  );
});
