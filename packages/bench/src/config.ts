import { loadConfig } from "@omo/config";
import { type Tree, temporaryFolder } from "@omo/testkit";
import { estimate, interleave, median, type Table, type Topic, time } from "./frame/index.ts";

const USER = ".omo/omo.jsonc";
const MEGABYTE = 2 ** 20;

const agent = (index: number, temperature: number): object => ({
  model: `provider/model-${index}`,
  temperature,
  fallback_models: ["other/model", { model: "third/model", variant: "high" }],
  permission: { edit: "ask", bash: { "*": "ask", "git *": "allow" } },
});

function configOf(bytes: number, temperature = 0.5): string {
  const size = JSON.stringify({ agents: { "agent-000": agent(0, temperature) } }, null, 2).length - 20;
  const agents = Array.from({ length: Math.ceil(bytes / size) }, (_, index) => [
    `agent-${index}`,
    agent(index, temperature),
  ]);
  return JSON.stringify({ hashline_edit: true, tmux: { enabled: true }, agents: Object.fromEntries(agents) }, null, 2);
}

const markdownAgents = (count: number): Tree =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `.omo/agents/written-${index}.md`,
      `---\ndescription: Reviews code\nmode: subagent\ntools:\n  edit: false\n---\n${"Look closely. ".repeat(200)}`,
    ]),
  );

const CASES: Readonly<Record<string, Tree>> = {
  "No files": {},
  "8 KB": { [USER]: configOf(8192) },
  "8 KB and 20 Markdown agents": { [USER]: configOf(8192), ...markdownAgents(20) },
  "100 KB": { [USER]: configOf(MEGABYTE / 10) },
  "1 MB": { [USER]: configOf(MEGABYTE) },
  "1 MB, a bad value in every agent": { [USER]: configOf(MEGABYTE, 9) },
};

const SMALL_CASES = 3;
const WARM_UP = 2;

export const topic: Topic = {
  async run({ rounds }): Promise<Table[]> {
    const homes = Object.values(CASES).map((files) => temporaryFolder({ ...files, "project/.git/HEAD": "" }));
    async function measure(group: typeof homes, count: number): Promise<number[][]> {
      const samples = await interleave(group, WARM_UP + count, (home) =>
        time(() => loadConfig({ home: home.root, cwd: home.path("project"), edition: "native", env: {} })),
      );
      return samples.map((times) => times.slice(WARM_UP));
    }
    try {
      // Apart, or the small ones would pay for collecting the garbage of the large ones.
      const small = await measure(homes.slice(0, SMALL_CASES), rounds(21));
      const samples = [...small, ...(await measure(homes.slice(SMALL_CASES), rounds(7)))];
      const of = (name: string): number[] => samples[Object.keys(CASES).indexOf(name)] ?? [];
      return [
        {
          title: "Loading the config",
          note: "`loadConfig` in a warm process, with every file read again. The `startup` topic includes the cold load.",
          rows: Object.keys(CASES).map((name) => ({ Config: name, ms: estimate(of(name)) })),
          budgets: [
            { name: "An 8 KB config", value: estimate(of("8 KB")), unit: "ms", atMost: 10 },
            {
              name: "The same with 20 Markdown agents",
              value: estimate(of("8 KB and 20 Markdown agents")),
              unit: "ms",
              atMost: 10,
            },
            {
              name: "Time per byte at 1 MB, over that at 100 KB",
              value: median(of("1 MB")) / median(of("100 KB")) / 10,
              atMost: 1.5,
            },
          ],
        },
      ];
    } finally {
      for (const home of homes) home.remove();
    }
  },
};
