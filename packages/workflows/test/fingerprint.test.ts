import { execFileSync } from "node:child_process";
import { temporaryFolder } from "@omo/testkit";
import { expect, onTestFinished, test } from "vitest";
import { fingerprint } from "../src/fingerprint.ts";

const RULES = {
  ".gitignore":
    "\uFEFF*.log\r\n# note.txt\r\nbuild/\r\n/top.txt\r\n!keep.log\r\n\r\n\\#odd\r\n[\r\n[z-a]\r\ndocs/*.txt\r\n",
  "app/[id]/.gitignore": "!build\n/near.txt\nfar.txt  \ncache/ \n**/deep/top.txt\n",
  "all/.gitignore": "*\n!*/\n!near.txt\n",
};
const FOLDERS = ["", "build/", "docs/", "docs/deep/", "all/", "all/in/", "app/", "app/i/"].concat(
  ["", "build/", "cache/", "in/cache/", "in/deep/"].map((folder) => `app/[id]/${folder}`),
);
const NAMES = ["a.log", "A.LOG", "keep.log", "top.txt", "near.txt", "far.txt", "# note.txt", "#odd"];

test("a file counts as progress exactly when git does not ignore it", async () => {
  const project = temporaryFolder(RULES);
  onTestFinished(project.remove);
  const counted: string[] = [];
  for (const path of FOLDERS.flatMap((folder) => NAMES.map((name) => folder + name))) {
    const before = await fingerprint(project.root, []);
    project.write({ [path]: "x" });
    if ((await fingerprint(project.root, [])) !== before) counted.push(path);
  }
  const git = (...words: string[]) => execFileSync("git", words, { cwd: project.root, encoding: "utf8" });
  git("init", "--quiet");
  const seen = git("ls-files", "-z", "--others", "--exclude-per-directory=.gitignore").split("\0");
  expect(counted.sort()).toEqual(seen.filter((path) => path && !path.endsWith(".gitignore")).sort());
});
