import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { checkoutPath } from "@omo/testkit";
import { describe, expect, test } from "vitest";

/** From the bottom up. A package may use only those in lower layers, so there can be no cycle. */
const LAYERS = [
  ["core"],
  ["config"],
  ["agents", "dcp-pruner", "hashline", "mcp-registry", "permissions"],
  ["background-tasks", "base-tools", "code-tools", "skills"],
  ["claude-code", "workflows"],
  ["harness"],
  ["cli"],
];
const FOR_APPS = ["cli", "config", "core", "harness"];
const FOR_DEVELOPMENT = ["bench", "testkit"];
const HOST_SDK = /^(@earendil-works\/|@opencode(-ai)?\/|@openai\/codex|opencode-ai$)/;
const IMPORT = /^(?:import|export)\s(?:[^;"]*\sfrom\s)?"([^"]+)"|\bimport\("([^"]+)"\)/gm;

const statementsOf = (file) => [...readFileSync(file, "utf8").matchAll(IMPORT)];
const specifierOf = (match) => match[1] ?? match[2];
const importsOf = (file) => statementsOf(file).map(specifierOf);
const loadsOf = (file) =>
  statementsOf(file)
    .filter(([statement]) => !/^\w+ type /.test(statement))
    .map(specifierOf);
const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];
const packagesOf = (specifiers) => [...new Set(specifiers.filter((each) => !/^(\.|node:)/.test(each)).map(packageOf))];
const ours = (names) => names.flatMap((name) => /^@omo\/(.*)/.exec(name)?.[1] ?? []);
const layerOf = (name) => LAYERS.findIndex((layer) => layer.includes(name));

function workspaces(group) {
  const folders = readdirSync(checkoutPath(group)).map((name) => ({ name, root: checkoutPath(`${group}/${name}`) }));
  return folders
    .filter(({ root }) => existsSync(join(root, "package.json")))
    .map(({ name, root }) => {
      const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
      const files = readdirSync(join(root, "src"), { recursive: true })
        .filter((file) => file.endsWith(".ts"))
        .map((file) => join(root, "src", file));
      const { dependencies, peerDependencies, optionalDependencies } = manifest;
      const shipped = Object.keys({ ...dependencies, ...peerDependencies, ...optionalDependencies });
      const imported = packagesOf(files.flatMap(importsOf));
      return { name, root, manifest, files, imported, shipped, loaded: packagesOf(files.flatMap(loadsOf)) };
    });
}

/** The files that `entry` loads from its own package. */
function reachedFrom(entry, reached = new Set([entry])) {
  for (const specifier of loadsOf(entry).filter((each) => each.startsWith(".") && each.endsWith(".ts"))) {
    const file = resolve(dirname(entry), specifier);
    if (!reached.has(file)) reachedFrom(file, reached.add(file));
  }
  return [...reached];
}

const apps = workspaces("apps");
const packages = workspaces("packages");
const libraries = packages.filter(({ name }) => !FOR_DEVELOPMENT.includes(name));

describe.each(libraries)("$name", ({ name, root, manifest, imported, loaded, shipped }) => {
  test("uses only lower layers", () => {
    expect(LAYERS.flat()).toContain(name);
    const below = [name, ...LAYERS.slice(0, layerOf(name)).flat()];
    expect(ours([...imported, ...shipped]).filter((used) => !below.includes(used))).toEqual([]);
  });

  test("declares what it loads, and knows no host's SDK", () => {
    expect(loaded.filter((used) => used !== manifest.name && !shipped.includes(used))).toEqual([]);
    expect([...imported, ...shipped].filter((used) => HOST_SDK.test(used))).toEqual([]);
  });

  const feature = manifest.exports["./feature"]?.["omo-source"];
  if (!feature) return;
  test("keeps its feature out of its root export", () => {
    expect(reachedFrom(join(root, manifest.exports["."]["omo-source"]))).not.toContain(join(root, feature));
  });
});

test.each(apps)("$name reaches features only through the harness, and bundles what it uses", (app) => {
  expect(ours(app.imported).filter((used) => !FOR_APPS.includes(used))).toEqual([]);
  expect(ours(app.shipped)).toEqual([]);
});

test("no source file reaches into another package by its path", () => {
  const escapes = [...apps, ...packages].flatMap(({ root, files }) =>
    files.flatMap((file) =>
      importsOf(file)
        .filter((specifier) => specifier.startsWith(".") && !resolve(dirname(file), specifier).startsWith(root + sep))
        .map((specifier) => `${relative(checkoutPath(""), file)}: ${specifier}`),
    ),
  );
  expect(escapes).toEqual([]);
});

test("the scan sees static and lazy imports", () => {
  const harness = packages.find(({ name }) => name === "harness");
  expect(ours(harness.imported)).toEqual(expect.arrayContaining(["core", "config", "hashline"]));
});
