import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { afterAll, expect, test } from "vitest";
import * as z from "zod";
import { defineStore } from "../src/index.ts";

const folder = mkdtempSync(join(tmpdir(), "omo-store-"));
afterAll(() => rmSync(folder, { recursive: true }));
const store = defineStore(1, z.object({ count: z.number() }));

test("what is written reads back, and only its owner can read it", () => {
  const file = join(folder, "new", "state.json");
  expect(store.read(file)).toBeUndefined();
  store.write(file, { count: 2 });
  expect([store.read(file), statSync(file).mode & 0o077]).toEqual([{ count: 2 }, 0]);
});

test.each([
  ['{"version": 2, "count": 1}', "needs a newer omo"],
  ['{"count": 1}', "expected format version 1"],
  ['{"version": 1, "count": "x"}', "expected number"],
  ['{"version": 1,', "JSON"],
])("%s is refused by name", (text, cause) => {
  const file = join(folder, "bad.json");
  writeFileSync(file, text);
  expect(() => store.read(file)).toThrow(new RegExp(`bad\\.json: .*${cause}`));
});

test.runIf(process.platform !== "win32")("a write that only partly fits fails, and leaves the old file", () => {
  const file = join(folder, "full", "state.json");
  store.write(file, { count: 1 });
  const source = readFileSync(new URL("../src/write-atomically.ts", import.meta.url), "utf8");
  const { code } = transformSync(source, { loader: "ts" });
  const script = `${code}; writeAtomically(process.argv[1], "x".repeat(5000));`;
  const limited = ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, "--input-type=module", "-e", script, file];
  const { stderr } = spawnSync("sh", limited, { cwd: new URL("..", import.meta.url), encoding: "utf8" });
  expect(stderr).toContain("EFBIG");
  expect([store.read(file), readdirSync(join(folder, "full"))]).toEqual([{ count: 1 }, ["state.json"]]);
});
