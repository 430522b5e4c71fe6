import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { matches } from "../src/index.ts";
import { judged } from "./judged.ts";

const SEED = 20_260_104;
const quoted = (code) => `'${code.replaceAll("'", String.raw`'\''`)}'`;

/** Ways to put a script inside another, so that it still runs. */
const NESTINGS = [
  (code) => `true && { ${code}; }`,
  (code) => `false || ( ${code} )`,
  (code) => `echo "$( ${code} )"`,
  (code) => `: \${none:-$( ${code} )}`,
  (code) => `cat <( ${code} )`,
  (code) => `x=$( ${code} )`,
  (code) => `ls | { ${code}; }`,
  (code) => `if { ${code}; }; then :; fi`,
  (code) => `for i in 1; do ${code}; done`,
  (code) => `case a in a) ${code};; esac`,
  (code) => `[[ -n $( ${code} ) ]]`,
  (code) => `cat <<< "$( ${code} )"`,
  (code) => `true # comment\n${code}`,
  (code) => `bash -c ${quoted(code)}`,
  (code) => `bash <<< ${quoted(code)}`,
  (code) => `command env LANG=C bash -ec ${quoted(code)}`,
  (code) => `echo 1 | xargs bash -c ${quoted(code)}`,
  (code) => `find . -maxdepth 0 -exec bash -c ${quoted(code)} ';'`,
];
const nested = (core) =>
  fc
    .tuple(core, fc.array(fc.constantFrom(...NESTINGS), { maxLength: 4 }))
    .map(([code, layers]) => layers.reduce((inner, wrap) => wrap(inner), code));

const bash = (code, { root }) =>
  spawnSync("bash", ["-c", code], {
    cwd: root,
    input: "",
    env: { PATH: process.env.PATH, HOME: root },
    timeout: 10_000,
  });

test("a denied command is denied however it is nested and spelled", async () => {
  const { shell, project } = judged({ permission: { bash: { "touch *": "deny" } } });
  const touch = fc
    .constantFrom("touch", "t'ou'ch", "\\touch", "$'\\x74ouch'", "A=1 touch", "nice touch")
    .map((name) => `${name} mark`);
  await fc.assert(
    fc.asyncProperty(nested(touch), async (code) => (await shell(code)) === "deny"),
    { seed: SEED, numRuns: 300 },
  );
  bash(
    NESTINGS.slice(0, 14).reduce((inner, wrap) => wrap(inner), "touch mark"),
    project,
  );
  expect(existsSync(project.path("mark"))).toBe(true);
});

test("nesting does not make a reading command suspect", async () => {
  const { shell } = judged({ agent: "explore" });
  const reading = fc.constantFrom("cat README.md", "sed -n 1p src/a.ts", "git log -1");
  await fc.assert(
    fc.asyncProperty(nested(reading), async (code) => (await shell(code)) === "allow"),
    { seed: SEED, numRuns: 300 },
  );
});

test("what a read-only agent may run changes no file when bash runs it", async () => {
  const { shell, project } = judged({ agent: "explore" });
  const before = project.snapshot();
  const program = fc.constantFrom("sed", "sort", "uniq", "awk", "find", "tee", "xargs", "env", "cat", "printf");
  const arg = fc.constantFrom(
    ..."README.md src/a.ts src/* out . - -- -i -n -o -oout -e -f -s -u p s/a/b/ 'wout' -delete -fprint 1 >out 2>&1 {p,-i} $v '{print>\"out\"}' rm".split(
      " ",
    ),
  );
  const command = fc
    .tuple(program, fc.array(arg, { maxLength: 4 }))
    .map(([name, args]) => `v=-i; ${name} ${args.join(" ")}`);
  const allowed = [];
  for (const code of fc.sample(command, { seed: SEED, numRuns: 500 })) {
    if ((await shell(code)) === "allow") allowed.push(code);
  }
  expect(allowed.length).toBeGreaterThan(100);
  bash(allowed.join("\n"), project);
  expect(project.snapshot()).toEqual(before);
});

test("any text gets a verdict, and a huge script a quick refusal", async () => {
  const { shell } = judged({ agent: "explore" });
  const unit = fc.constantFrom(
    ..."ls cat cd read find sed for in do done a=".split(" "),
    ..." \n\0;|&<>()[]{}$`'\"\\*?~#/.-=",
  );
  await fc.assert(
    fc.asyncProperty(fc.string({ unit, maxLength: 20 }), async (code) => (await shell(code)) !== "ask"),
    { seed: SEED, numRuns: 1500 },
  );
  expect(await shell("true;".repeat(30_000))).toBe("deny");
  expect(await shell(`${"$(".repeat(5000)}ls${")".repeat(5000)}`)).toBe("deny");
});

test("wildcards agree with a regular expression", () => {
  const text = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 8 });
  const agrees = (pattern, subject) =>
    matches(pattern, subject) ===
    new RegExp(`^${pattern.replaceAll("?", ".").replaceAll("*", ".*")}$`, "s").test(subject);
  fc.assert(fc.property(text("ab*?"), text("ab*\n"), agrees), { seed: SEED, numRuns: 2000 });
});

test("a search that finds a line of .env is asked about", async () => {
  const { shell, project } = judged({ defaults: true, files: { ".env": "ab=c\n" } });
  const piece = fc.constantFrom(
    ..."ab c zz zz zz Z . * + ? | \\| ( ) \\( \\) ^ $ \\b \\w \\+ \\? {0} [z] \\x61 (z|a) z*".split(" "),
  );
  const patterns = fc.sample(fc.array(piece, { minLength: 1, maxLength: 4 }), { seed: SEED, numRuns: 150 });
  const commands = patterns.flatMap((each) => [..."GEPF"].map((flag) => `grep -ri${flag} ${quoted(each.join(""))} .`));
  const effects = await Promise.all(commands.map((command) => shell(command)));
  const free = commands.filter((_, index) => effects[index] === "allow");
  expect(free.length).toBeGreaterThan(30);
  const script = free.map((command) => `${command} 2>/dev/null | grep -q ab=c && echo ${quoted(command)}`).join("\n");
  expect(spawnSync("bash", ["-c", script], { cwd: project.root, encoding: "utf8" }).stdout).toBe("");
});
