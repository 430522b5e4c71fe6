import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { checkoutPath, scenario } from "@omo/testkit/vitest";
import { expect } from "vitest";

scenario(
  "the demo owns up to its script, and shows the delegation, the diff and the test",
  ["standalone"],
  async () => {
    const { stdout } = await promisify(execFile)(process.execPath, ["--import", "tsx", "src/demo/main.ts"], {
      cwd: checkoutPath("packages/testkit"),
    });
    expect(stdout).toMatch(
      /is scripted.*test fails.*explore searches.*- percent.*completed.*pass 1.*\+ {2}return subtotal.*test passes/s,
    );
  },
);
