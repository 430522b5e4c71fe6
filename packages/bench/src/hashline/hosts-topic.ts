import { anchorOf, call, edit, type HostName, hosts, installHosts, type RealHost, read, type Step } from "@omo/testkit";
import { type Contender, openContender } from "../contenders.ts";
import { type Conditions, estimate, interleave, type Table, type Topic } from "../frame/index.ts";

const SIZES = [100, 2000, 100_000];
const CONTENDERS = ["omo", "omo with hashline_edit"] satisfies Contender[];
const EDITS = 5;

const line = (index: number): string => `export const value${index} = compute(${index});`;
const changed = (index: number): string => `export const value${index} = changed(${index});`;
const pathOf = (size: number): string => `lines${size}.txt`;

/** The lines that are edited, which one read of 50 lines shows. */
const targets = (size: number): number[] => Array.from({ length: EDITS }, (_, step) => size / 2 + step * 8);

function source(size: number, edited: readonly number[] = []): string {
  return Array.from({ length: size }, (_, index) => `${(edited.includes(index) ? changed : line)(index)}\n`).join("");
}

function stepsFor(size: number, anchored: boolean): Step[] {
  const path = pathOf(size);
  const change =
    (index: number): Step =>
    ({ results }) => {
      if (!anchored) return edit(path, line(index), changed(index));
      const at = anchorOf(results.join("\n"), line(index));
      return call("hashline_edit", { path, edits: [{ op: "replace", at, lines: [changed(index)] }] });
    };
  return [read(path, { offset: size / 2, limit: 50 }), ...targets(size).map(change)];
}

/** For each size, the time of the read and then of each edit. */
async function play(host: RealHost, anchored: boolean, sizes: readonly number[]): Promise<number[][]> {
  host.project.write(Object.fromEntries(sizes.map((size) => [pathOf(size), source(size)])));
  const { sent } = await host.run({ main: sizes.flatMap((size) => stepsFor(size, anchored)) }, { timeoutMs: 300_000 });
  return sizes.map((size, position) => {
    const first = position * (EDITS + 1);
    if (host.project.read(pathOf(size)) !== source(size, targets(size))) {
      throw new Error(`An edit failed on ${host.name}:\n${sent("main", first + EDITS + 1).latest}`);
    }
    return Array.from(
      { length: EDITS + 1 },
      (_, step) => sent("main", first + step + 1).receivedAt - (sent("main", first + step).answeredAt ?? Number.NaN),
    );
  });
}

async function rowsOn(name: HostName, { quick, rounds }: Conditions): Promise<Table["rows"]> {
  const sizes = quick ? SIZES.slice(0, 2) : SIZES;
  const opened: RealHost[] = [];
  try {
    for (const contender of CONTENDERS) opened.push(await openContender(name, contender));
    const [own = [], anchored = []] = await interleave(opened, rounds(3), (host) =>
      play(host, host === opened[1], sizes),
    );
    return sizes.map((size, position) => {
      const steps = (runs: number[][][], from: number, to?: number): ReturnType<typeof estimate> =>
        estimate(runs.flatMap((run) => run[position]?.slice(from, to) ?? []));
      return {
        Host: name,
        Lines: size,
        "Host's read, ms": steps(own, 0, 1).median,
        "Read with anchors, ms": steps(anchored, 0, 1).median,
        "Host's edit, ms": steps(own, 1),
        "hashline_edit, ms": steps(anchored, 1),
      };
    });
  } finally {
    for (const host of opened) await host.close();
  }
}

/** The tool as a session meets it. */
export const topic: Topic = {
  prepare: installHosts,
  async run(conditions): Promise<Table[]> {
    const rows: Table["rows"] = [];
    for (const name of hosts()) rows.push(...(await rowsOn(name, conditions)));
    const note = `A read of 50 lines, then ${EDITS} edits of one line, each timed from the model's reply to the next request. omo is loaded on both sides. On Codex the host's read is a shell command, and its edit a patch.`;
    return [{ title: "Hashline: through each host", note, rows }];
  },
};
