import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { testFolder } from "@omo/testkit/fake";
import { expect, onTestFinished, test } from "vitest";
import { bodyOf, folderOf, openLibrary } from "../src/index.ts";

async function catalogue(pages) {
  const asked = [];
  const server = createServer((request, response) => {
    const path = request.url.replace("/skills/", "");
    const page = pages[path];
    asked.push(path);
    if (page?.redirect) response.writeHead(302, { location: page.redirect }).end();
    else response.writeHead(page === undefined ? 404 : 200).end(typeof page === "object" ? JSON.stringify(page) : page);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  const home = testFolder();
  const place = { cwd: home.root, root: home.root, home: home.root, env: {} };
  const { port } = server.address();
  const sources = [{ path: `http://127.0.0.1:${port}/skills` }];
  return { asked, stop, home, port, shelf: () => openLibrary({ place, sources }).shelf() };
}

const index = (version) => ({ skills: [{ name: "release", version, files: ["SKILL.md", "refs/policy.md"] }] });

test("is fetched once a version, swapped whole, and used offline", async () => {
  const pages = { "index.json": index("1"), "release/SKILL.md": "One", "release/refs/policy.md": "Policy one" };
  const { asked, stop, shelf } = await catalogue(pages);
  async function seen() {
    const release = (await shelf()).find("release");
    return [bodyOf(release), readFileSync(join(folderOf(release), "refs/policy.md"), "utf8")];
  }
  expect(await seen()).toEqual(["One", "Policy one"]);
  await seen();
  expect(asked.slice(3)).toEqual(["index.json"]);

  Object.assign(pages, { "index.json": index("2"), "release/SKILL.md": "Two", "release/refs/policy.md": undefined });
  expect(await seen()).toEqual(["One", "Policy one"]);
  pages["release/refs/policy.md"] = "Policy two";
  expect(await Promise.all([seen(), seen()])).toEqual(Array(2).fill(["Two", "Policy two"]));

  pages["index.json"] = "<html>Sign in</html>";
  expect(await seen()).toEqual(["Two", "Policy two"]);
  stop();
  expect(await seen()).toEqual(["Two", "Policy two"]);
  expect((await shelf()).problems).toMatchObject([{ message: expect.stringContaining("cached skills are used") }]);
});

test("an entry that leaves its folder or its site, or is too large, is left out alone", async () => {
  const pages = { "ok/ok.md": "Fine", "big/SKILL.md": "x".repeat(11 * 2 ** 20) };
  const { asked, shelf, home, port } = await catalogue(pages);
  // The same server, under another origin.
  const elsewhere = `http://localhost:${port}/skills/elsewhere`;
  const paths = ["../x", "/x", "a/../../x", "..\\x", "%2e%2e/x", "C:x", elsewhere];
  const skills = [
    ...paths.map((path, n) => ({ name: `bad${n}`, files: ["SKILL.md", path] })),
    ...["..", "a/b", "big", "moved"].map((name) => ({ name, files: ["SKILL.md"] })),
    { name: "mainless", files: ["x.md"] },
    null,
    { name: "ok", files: ["ok.md"] },
  ];
  Object.assign(pages, { "index.json": { skills }, "moved/SKILL.md": { redirect: elsewhere } });
  const found = await shelf();
  expect(found.skills).toMatchObject([{ id: "ok", project: true }]);
  expect(found.problems).toHaveLength(skills.length - 1);
  expect(asked.sort()).toEqual(["big/SKILL.md", "index.json", "moved/SKILL.md", "ok/ok.md"]);
  expect(
    Object.keys(home.snapshot())
      .map((name) => basename(name))
      .sort(),
  ).toEqual(["manifest.json", "ok.md"]);
});

test("an index with a comment and a last comma reads like a clean one, and a fault is named", async () => {
  const skills = '{"name": "ok", "files": ["ok.md"]}, {"name": "spaced ", "files": ["SKILL.md"]},';
  const pages = { "index.json": `\uFEFF// Ours\r\n{"skills": [${skills}]}`, "ok/ok.md": "Fine" };
  const { shelf } = await catalogue(pages);
  expect(await shelf()).toMatchObject({
    skills: [{ id: "ok" }],
    problems: [{ message: expect.stringContaining('"spaced " is not a plain path') }],
  });
  pages["index.json"] = "\n<html>Sign in</html>";
  expect((await shelf()).problems).toMatchObject([{ message: expect.stringContaining("not JSON, at line 2") }]);
});
