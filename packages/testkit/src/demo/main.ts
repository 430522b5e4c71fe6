import { spawnSync } from "node:child_process";
import { styleText } from "node:util";
import { openHost } from "../hosts/open-host.ts";
import { anchorOf, call, delegate, grep, read, type Script, shell } from "../model/script.ts";
import { FAULTY_LINE, MENDED_LINE, SAMPLE, SOURCE } from "./sample.ts";

const PROMPT = "Discounts come out wrong. Fix them.";
const TEST = "node --test --test-reporter=spec";

function show(heading: string, text: string): void {
  console.log(`\n${styleText("bold", heading)}\n${text.trim().replace(/^(?=.)/gm, "    ")}`);
}

const script: Script = {
  main: [
    delegate("search", { subagent_type: "explore", description: "Find the discount", prompt: "Where is it applied?" }),
    ({ latest }) => {
      show("sisyphus gets the report", latest);
      return read(SOURCE);
    },
    ({ latest }) => {
      show(`sisyphus reads ${SOURCE}, and each line has an anchor`, latest);
      const edits = [{ op: "replace", at: anchorOf(latest, FAULTY_LINE), lines: [MENDED_LINE] }];
      show("sisyphus edits by anchor, without repeating the old text", `hashline_edit ${JSON.stringify(edits)}`);
      return call("hashline_edit", { path: SOURCE, edits });
    },
    shell(TEST),
    ({ latest }) => {
      show(`sisyphus verifies with ${TEST}`, latest);
      return "The discount was subtracted as an amount. It is now a percentage, and the test passes.";
    },
  ],
  search: [
    ({ toolNames }) => {
      show("sisyphus delegates the search to explore, which can only read", `Its tools: ${toolNames.join(", ")}`);
      return grep("percent", "src");
    },
    ({ latest }) => {
      show("explore searches", latest);
      return `discounted() in ${SOURCE}, line 6, subtracts the percentage as if it were an amount.`;
    },
  ],
};

console.log(`The model in this demo is scripted: its replies are fixed, and it needs no key or network.
The rest is real: omo, its tools and a sample project in a temporary folder.`);

const host = await openHost("standalone", { files: SAMPLE, config: { hashline_edit: true } });
try {
  const inProject = (command: string): { status: number | null; stdout: string } =>
    spawnSync(command, { cwd: host.project.root, env: host.env, shell: true, encoding: "utf8" });
  const testsPass = (): boolean => inProject(TEST).status === 0;
  inProject("git add --all");

  show(`The project's test ${testsPass() ? "passes" : "fails"}, and you ask`, `omo run "${PROMPT}"`);
  const { code, stdout, stderr } = await host.run(script, { prompt: PROMPT });
  show("sisyphus answers", code === 0 ? stdout : stderr);
  show("The change on disk", inProject("git diff").stdout);

  if (code !== 0 || !testsPass()) throw new Error("The demo did not mend the sample project.");
  console.log("\nThe test passes. To work with a real model, run `npm start`.");
} finally {
  await host.close();
}
