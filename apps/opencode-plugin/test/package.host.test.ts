import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import {
  anchorOf,
  built,
  call,
  delegate,
  read,
  scenario,
  shell,
  startProcess,
  temporaryFolder,
  testHost,
} from "@omo/testkit/vitest";
import { expect, onTestFinished } from "vitest";

scenario(
  "the packed plugin installs, passes doctor and does the main job",
  ["opencode1", "opencode2"],
  async (name) => {
    const packed = temporaryFolder();
    onTestFinished(packed.remove);
    execFileSync("pnpm", ["pack", "--pack-destination", packed.root], {
      cwd: dirname(built("apps/opencode-plugin/dist")),
    });
    execFileSync("tar", ["xzf", ...readdirSync(packed.root)], { cwd: packed.root });
    const host = await testHost(name, { bare: true, files: { "sum.sh": "echo $((2 - 3))\n" } });
    const env = { ...host.env, PATH: [dirname(host.command[0]), host.env.PATH].join(delimiter) };
    const omo = (folder, ...args) =>
      startProcess([process.execPath, `${folder}/dist/cli.js`, ...args], { cwd: host.project.root, env }).exited;

    expect(await omo(packed.path("package"), "install", "--no-tui", "--hashline")).toMatchObject({ code: 0 });
    packed.remove();
    const copy = host.home.path(".omo/editions/opencode");
    const healthy = JSON.parse((await omo(copy, "doctor", "--json")).stdout);
    expect(healthy.checks.filter(({ status }) => status === "fail")).toEqual([]);
    expect(healthy.checks).toContainEqual(
      expect.objectContaining({ status: "ok", message: expect.stringMatching(/^loads omo/) }),
    );

    const run = await host.run({
      main: [
        delegate("search", { subagent_type: "explore" }),
        read("sum.sh"),
        ({ latest }) =>
          call("hashline_edit", {
            path: "sum.sh",
            edits: [{ op: "replace", at: anchorOf(latest, "echo"), lines: ["echo $((2 + 3))"] }],
          }),
        shell("sh sum.sh"),
      ],
      search: ["It is in sum.sh."],
    });
    expect(run.sent("main", 1).latest).toContain("It is in sum.sh.");
    expect(run.sent("main", 4).latest.trim()).toBe("5");

    rmSync(`${copy}/dist/plugin.js`);
    expect(await omo(copy, "doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("does not load omo") });
  },
);
