import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkoutPath } from "@omo/testkit";
import { testFolder } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { loadConfig } from "../src/index.ts";

const inFolders = (folder) => readdirSync(checkoutPath(folder)).map((name) => join(folder, name));
const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...inFolders("docs"),
  ...["packages", "apps"].flatMap(inFolders).map((folder) => join(folder, "README.md")),
].map((page) => [page, readFileSync(checkoutPath(page), "utf8")]);

// A `jsonc` block is an omo.jsonc; other programs' files are marked `json`.
const examples = pages.flatMap(([page, text]) =>
  Array.from(text.matchAll(/^```jsonc\n(.*?)^```/gms), ([, example]) => [page, example]),
);

test.each(examples)("the config in %s loads without a problem", (_, example) => {
  const home = testFolder({ ".omo/omo.jsonc": example }).root;
  expect(loadConfig({ home, cwd: testFolder().root, env: {}, edition: "native" }).problems).toEqual([]);
});

test.each(pages)("the links in %s lead somewhere", (page, text) => {
  const targets = Array.from(text.matchAll(/\]\(([\w./-]+)(?:#[\w-]+)?\)/g), ([, target]) => target);
  expect(targets.filter((target) => !existsSync(checkoutPath(join(dirname(page), target))))).toEqual([]);
});
