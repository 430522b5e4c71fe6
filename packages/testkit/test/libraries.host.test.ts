import { exec } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { transform } from "esbuild";
import { publint } from "publint";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { checkoutPath, startProcess, temporaryFolder } from "../src/index.ts";

const manifests = readdirSync(checkoutPath("packages"))
  .map((folder) => ({ folder, ...JSON.parse(readFileSync(checkoutPath(`packages/${folder}/package.json`), "utf8")) }))
  .filter((manifest) => !manifest.private);
const tarballOf = ({ name, version }) => `${name.slice(1).replace("/", "-")}-${version}.tgz`;
const tarballs = Object.fromEntries(manifests.map((manifest) => [manifest.name, `file:${tarballOf(manifest)}`]));

// Nothing is hoisted, so a library finds only the dependencies that it declares.
const project = temporaryFolder({
  "package.json": { private: true, type: "module", dependencies: tarballs },
  "pnpm-workspace.yaml": JSON.stringify({ overrides: tarballs, hoist: false, ignoreScripts: true }),
  "home/work/src/a.ts": "// TODO\n",
});

async function run(name, source) {
  project.write({ [`${name}.js`]: (await transform(source, { loader: "ts" })).code });
  const env = { PATH: process.env.PATH, HOME: project.path("home") };
  const started = startProcess([process.execPath, project.path(`${name}.js`)], { cwd: project.path("home/work"), env });
  const { code, stderr } = await started.exited;
  return code === 0 ? "ok" : stderr;
}

/** A line that ends in `; // => value` must give that value. */
const withChecks = (example) =>
  `import { deepStrictEqual } from "node:assert";\n${example.replace(/^(.+); \/\/ => (.+)$/gm, "deepStrictEqual(JSON.parse(JSON.stringify($1)), $2);")}`;

beforeAll(async () => {
  const shell = promisify(exec);
  const filters = manifests.map(({ name }) => `--filter ${name}`).join(" ");
  await shell(`pnpm ${filters} pack --pack-destination "${project.root}"`, { cwd: checkoutPath(".") });
  await shell("pnpm install --prefer-offline --no-frozen-lockfile", { cwd: project.root });
}, 300_000);
afterAll(project.remove);

test("their types hold for a strict program, with only the packages that they declare", async () => {
  const specifiers = manifests.flatMap(({ name, exports }) =>
    Object.keys(exports).flatMap((path) => (path.endsWith(".json") ? [] : name + path.slice(1))),
  );
  const typeRoots = [checkoutPath("node_modules/@types")];
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    target: "es2023",
    types: ["node"],
    typeRoots,
  };
  project.write({
    "types.ts": specifiers.map((specifier, index) => `export * as m${index} from "${specifier}";`).join("\n"),
    "tsconfig.json": { compilerOptions, files: ["types.ts"] },
  });
  const tsc = startProcess([checkoutPath("node_modules/.bin/tsc")], { cwd: project.root, env: process.env });
  expect(await tsc.exited).toMatchObject({ code: 0, stdout: "" });
});

describe.each(manifests)("the tarball of $name", (manifest) => {
  test("passes publint", async () => {
    const tarball = new Uint8Array(readFileSync(project.path(tarballOf(manifest)))).buffer;
    expect((await publint({ pack: { tarball }, strict: true, level: "warning" })).messages).toEqual([]);
  });

  test("leaves the signals of the program that imports it alone", async () => {
    const source = `import "${manifest.name}"; process.exitCode = process.listenerCount("SIGINT");`;
    expect(await run(`${manifest.folder}-signals`, source)).toBe("ok");
  });

  test("imports, and runs the examples in its README", async () => {
    const imports = Object.keys(manifest.exports)
      .filter((path) => !path.endsWith(".json"))
      .map((path) => `import "${manifest.name}${path.slice(1)}";`);
    const readme = project.read(`node_modules/${manifest.name}/README.md`);
    const examples = Array.from(readme.matchAll(/^```[jt]s\n(.*?)^```/gms), ([, example]) => example);
    expect(examples).not.toEqual([]);
    for (const [index, example] of examples.entries()) {
      const source = [...(index === 0 ? imports : []), withChecks(example)].join("\n");
      expect(await run(`${manifest.folder}-${index}`, source)).toBe("ok");
    }
  });
});
