import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { needlessComments } from "@omo/code-tools";
import { installed } from "@omo/testkit";
import { median, type Table, type Topic, time } from "../frame/index.ts";
import { PUBLIC_CODE, publicPackages } from "../public-code.ts";

const PEER = ["oh-my-openagent", "4.19.4"] as const;
const COMMENT_LINE = /^\s*(?:\/[/*]|# )/gm;

/** The peer's checker is a program that reads a hook's input, and exits with 2 to warn. */
function peerWarns(modules: string, file_path: string, content: string): boolean {
  const program = join(
    modules,
    `@code-yeongyu/comment-checker/vendor/${process.platform}-${process.arch}/comment-checker`,
  );
  const input = JSON.stringify({
    hook_event_name: "PostToolUse",
    tool_name: "Write",
    tool_input: { file_path, content },
  });
  const { status, error } = spawnSync(program, ["check"], { input, env: { HOME: "/nonexistent", DO_NOT_TRACK: "1" } });
  if (error) throw error;
  return status === 2;
}

async function rowOf(
  [name, version, folder, extension]: (typeof PUBLIC_CODE)[number],
  peer?: string,
): Promise<Table["rows"][number]> {
  const root = join(await installed(name, version), name, folder);
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(extension));
  const ours = { ms: [] as number[], found: [] as number[] };
  const theirs = { ms: [] as number[], warned: 0 };
  let comments = 0;
  for (const path of paths) {
    const text = readFileSync(join(root, path), "utf8");
    comments += text.match(COMMENT_LINE)?.length ?? 0;
    ours.ms.push(await time(async () => ours.found.push((await needlessComments(path, text)).length)));
    if (peer) theirs.ms.push(await time(() => (theirs.warned += Number(peerWarns(peer, path, text)))));
  }
  return {
    Code: `${name} ${version}, ${extension}`,
    Files: paths.length,
    "Comment lines": comments,
    "Comments flagged": ours.found.reduce((sum, count) => sum + count, 0),
    "Files flagged": ours.found.filter(Boolean).length,
    "ms a file": median(ours.ms),
    "Slowest, ms": Math.max(...ours.ms),
    ...(peer && { [`Files flagged by ${PEER[0]}`]: theirs.warned, "Its ms a file": median(theirs.ms) }),
  };
}

export const topic: Topic = {
  prepare: () => Promise.all([publicPackages(), installed(...PEER)]),
  async run({ peers }): Promise<Table[]> {
    const peer = peers ? await installed(...PEER) : undefined;
    const rows: Table["rows"] = [];
    for (const code of PUBLIC_CODE) rows.push(await rowOf(code, peer));
    return [
      {
        title: "The comment checker on well-kept code",
        note: "Each file is checked as if it had just been written whole.",
        rows,
      },
    ];
  },
};
