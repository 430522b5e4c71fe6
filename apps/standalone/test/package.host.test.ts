import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { anchorOf, call, checkoutPath, delegate, folderAt, grep, read, shell } from "@omo/testkit/vitest";
import { expect, test } from "vitest";
import { standalone } from "./standalone.ts";

const BUDGET_BYTES = 20 * 2 ** 20;

test("the root package, which a git URL installs, has the standalone's dependencies", () => {
  const dependencies = (path) => JSON.parse(readFileSync(checkoutPath(path), "utf8")).dependencies;
  expect(dependencies("package.json")).toEqual(dependencies("apps/standalone/package.json"));
});

standalone(
  "the packed tarball does the main job with nothing from the checkout",
  { files: { "sum.js": "process.exit(1 - 1 === 2 ? 0 : 1);\n" }, config: { hashline_edit: true } },
  async (host) => {
    const prefix = folderAt(host.home.path("installed"), { "package.json": { private: true } });
    execSync(`pnpm pack --out "${prefix.path("omo.tgz")}"`, { cwd: checkoutPath("apps/standalone"), stdio: "pipe" });
    execSync("npm install --prefix . ./omo.tgz --prefer-offline --no-audit --no-fund", {
      cwd: prefix.root,
      stdio: "pipe",
    });
    const files = Object.keys(prefix.snapshot()).flatMap((name) =>
      name.startsWith("node_modules/") ? [readFileSync(prefix.path(name))] : [],
    );
    expect(files.reduce((sum, { length }) => sum + length, 0)).toBeLessThan(BUDGET_BYTES);
    expect(files.some((bytes) => bytes.includes(checkoutPath("")))).toBe(false);

    host.command.splice(0, 2, prefix.path("node_modules/.bin/omo"));
    const lines = ["process.exit(1 + 1 === 2 ? 0 : 1);"];
    const run = await host.run({
      main: [
        delegate("scout", { subagent_type: "explore" }),
        read("sum.js"),
        ({ latest }) =>
          call("hashline_edit", { path: "sum.js", edits: [{ op: "replace", at: anchorOf(latest, "exit"), lines }] }),
        shell("node sum.js && echo passed"),
      ],
      scout: [grep("exit"), ({ latest }) => latest],
    });
    expect(run.sent("main", 1).latest).toContain("sum.js");
    expect(run.sent("main", 4).latest).toBe("passed\n");
  },
);
