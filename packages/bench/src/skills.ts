import { scanFolder } from "@omo/skills";
import { countTokens, hosts, type RealHost, temporaryFolder } from "@omo/testkit";
import { type Contender, installContenders, openContender } from "./contenders.ts";
import {
  added,
  type Conditions,
  estimate,
  interleave,
  median,
  share,
  type Table,
  type Topic,
  time,
} from "./frame/index.ts";
import { skillCollection } from "./skill-collection.ts";

const COUNTS = [100, 1000, 10_000];
const ON_HOSTS = 200;

async function discovery({ rounds }: Conditions): Promise<Table> {
  const folders = COUNTS.map((count) => ({ count, ...temporaryFolder(skillCollection(count, "skills")) }));
  async function find({ count, root }: (typeof folders)[number]): Promise<void> {
    const { length } = await scanFolder({ path: root });
    if (length !== count) throw new Error(`Found ${length} of ${count} skills.`);
  }
  try {
    for (const folder of folders) await find(folder);
    const samples = await interleave(folders, rounds(9), (folder) => time(() => find(folder)));
    const [, thousand = [], most = []] = samples;
    return {
      title: "Finding skills",
      note: "Every folder walked and every front matter read, with warm files and code. Nothing is cached.",
      rows: COUNTS.map((count, at) => ({ Skills: count, ms: estimate(samples[at] ?? []) })),
      budgets: [
        { name: "1,000 skills", unit: "ms", value: estimate(thousand), atMost: 100 },
        {
          name: "10,000 skills against 1,000: linear, within a fifth",
          value: median(most) / median(thousand),
          atMost: 12,
        },
      ],
    };
  } finally {
    for (const folder of folders) folder.remove();
  }
}

async function onHost(name: RealHost["name"], { peers, rounds }: Conditions): Promise<Table> {
  const contenders: Contender[] = peers ? ["bare", "omo", "oh-my-openagent"] : ["bare", "omo"];
  const opened: RealHost[] = [];
  try {
    for (const contender of contenders) {
      const host = await openContender(name, contender, { home: skillCollection(ON_HOSTS, ".agents/skills") });
      opened.push(host);
      await host.run({});
    }
    const samples = await interleave(opened, rounds(5), async (host) => {
      const { startedAt, endedAt, sent } = await host.run({});
      return { ms: endedAt - startedAt, tokens: (await countTokens(sent("main", 0))).total };
    });
    const of = (at: number, key: "ms" | "tokens"): number[] => samples[at]?.map((sample) => sample[key]) ?? [];
    const over = (at: number, key: "ms" | "tokens"): ReturnType<typeof added> | undefined =>
      at > 0 && samples[at] ? added(of(at, key), of(0, key)) : undefined;
    return {
      title: `${ON_HOSTS} skills on ${name}`,
      note: "In ~/.agents/skills, which the bare host reads too. One turn from launch to exit, and its first request.",
      rows: contenders.map((contender, at) => ({
        With: contender,
        "One turn, ms": estimate(of(at, "ms")),
        "Added, ms": over(at, "ms"),
        Tokens: median(of(at, "tokens")),
        "Added tokens": over(at, "tokens")?.median,
      })),
      budgets: [
        {
          name: `Start-up added to ${name}: half of oh-my-openagent's`,
          unit: "ms",
          value: over(1, "ms"),
          atMost: share(0.5, over(2, "ms")),
        },
        {
          name: `Tokens added to ${name}: half of oh-my-openagent's`,
          value: over(1, "tokens")?.median,
          atMost: share(0.5, over(2, "tokens")?.median),
        },
      ],
    };
  } finally {
    for (const host of opened) await host.close();
  }
}

export const topic: Topic = {
  prepare: installContenders,
  async run(conditions): Promise<Table[]> {
    const tables = [await discovery(conditions)];
    // The hosts on which oh-my-openagent loads.
    for (const name of hosts("opencode1", "codex")) tables.push(await onHost(name, conditions));
    return tables;
  },
};
