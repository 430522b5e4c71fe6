import * as fs from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { localFiles } from "@omo/hashline/files";
import { afterEach, beforeEach, expect, test } from "vitest";

let root = "";
const at = (name) => join(root, name);
const write = (name, text) => localFiles.write(at(name), Buffer.from(text));
const read = (name) => fs.readFile(at(name), "utf8");
beforeEach(async () => {
  root = await fs.mkdtemp(join(tmpdir(), "hashline-"));
});
afterEach(() => fs.rm(root, { recursive: true }));

test("creates folders and leaves no temporary file", async () => {
  await write("a/b/c.txt", "new");
  expect(await read("a/b/c.txt")).toBe("new");
  expect(await fs.readdir(at("a/b"))).toEqual(["c.txt"]);
});

test("keeps the mode, symbolic links and hard links", async () => {
  await fs.writeFile(at("run.sh"), "old text", { mode: 0o751 });
  await fs.symlink("run.sh", at("soft"));
  await write("soft", "through the link");
  expect(await read("run.sh")).toBe("through the link");
  expect((await fs.stat(at("run.sh"))).mode & 0o777).toBe(0o751);
  await fs.link(at("run.sh"), at("hard"));
  await write("hard", "short");
  expect(await read("soft")).toBe("short");
});

test("writes through a link whose target is missing", async () => {
  await fs.symlink("later/target", at("link"));
  await write("link", "made");
  expect(await read("later/target")).toBe("made");
});

test.skipIf(process.getuid?.() === 0)("leaves a read-only file alone", async () => {
  await fs.writeFile(at("locked"), "old", { mode: 0o444 });
  await expect(write("locked", "new")).rejects.toMatchObject({ code: "EACCES" });
  expect(await read("locked")).toBe("old");
});

test("names a folder or a missing file", async () => {
  await expect(localFiles.read(root)).rejects.toThrow("is a folder");
  await expect(localFiles.read(at("none"))).rejects.toMatchObject({ code: "ENOENT" });
});
