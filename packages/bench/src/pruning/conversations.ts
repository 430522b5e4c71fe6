import type { PastExchange } from "@omo/core";
import { type Corpus, loadCorpus } from "../hashline/corpus.ts";
import { seeded } from "../hashline/random.ts";
import { publicPackages } from "../public-code.ts";

type Act = "read" | "search" | "edit" | "write" | "test" | "fail";

/** How often a step does each thing, and how often, in percent, it turns to a file that is not among the last eight. */
export const MIXES: Record<string, Record<Act, number> & { newFile: number }> = {
  exploring: { read: 55, search: 35, edit: 4, write: 0, test: 3, fail: 3, newFile: 85 },
  mixed: { read: 35, search: 20, edit: 20, write: 5, test: 12, fail: 8, newFile: 40 },
  editing: { read: 25, search: 8, edit: 35, write: 12, test: 12, fail: 8, newFile: 25 },
  debugging: { read: 30, search: 10, edit: 12, write: 2, test: 28, fail: 18, newFile: 15 },
};

export interface Step extends PastExchange {
  /** What the model says before the call. */
  said: string;
}

export const sourceFiles = async (): Promise<Corpus> => loadCorpus(await publicPackages(), 400);

const PAGE = 300;

/** One call a step, in OpenCode 1's terms. The files are real and change as they are edited; the calls are seeded. */
export function scripted(corpus: Corpus, mix: (typeof MIXES)[string], count: number, seed = 1): Step[] {
  const random = seeded(seed);
  const files = corpus.map((lines, index) => ({ path: `/project/src/module-${index}.ts`, lines: [...lines] }));
  type File = (typeof files)[number];
  type Call = Pick<Step, "tool" | "input" | "actions" | "result" | "whole">;
  let recent: File[] = [];

  function stretch({ lines }: File, most: number): { start: number; lines: string[] } {
    const start = random.int(0, lines.length - 1);
    return { start, lines: lines.slice(start, start + random.int(1, most)) };
  }

  function edit(file: File, failed: boolean): Call {
    const old = stretch(file, 12);
    const { lines } = stretch(random.pick(files), 16);
    if (!failed) file.lines.splice(old.start, old.lines.length, ...lines);
    return {
      tool: "edit",
      input: { filePath: file.path, oldString: old.lines.join("\n"), newString: lines.join("\n") },
      actions: [{ kind: "edit", path: file.path }],
      result: { text: failed ? "The old text was not found in the file." : "Edited.", failed },
    };
  }

  const acts: Record<Act, (file: File) => Call> = {
    read({ path, lines }): Call {
      const whole = lines.length <= PAGE;
      const start = PAGE * random.int(0, Math.floor((lines.length - 1) / PAGE));
      const shown = lines.slice(start, start + PAGE).map((line, index) => `${start + index + 1}: ${line}`);
      const input = { filePath: path, ...(!whole && { offset: start + 1, limit: PAGE }) };
      return { tool: "read", input, actions: [{ kind: "read", path }], result: { text: shown.join("\n") }, whole };
    },
    search(file): Call {
      const pattern = random.pick(file.lines.join(" ").match(/[A-Za-z]{6,}/g) ?? ["export"]);
      const hits = files.flatMap(({ path, lines }) =>
        lines.flatMap((line, index) => (line.includes(pattern) ? `${path}:${index + 1}: ${line.trim()}` : [])),
      );
      const result = { text: hits.slice(0, 50).join("\n") };
      return { tool: "grep", input: { pattern }, actions: [{ kind: "search", path: "/project" }], result };
    },
    edit: (file) => edit(file, false),
    fail: (file) => edit(file, true),
    write(file): Call {
      file.lines = random.pick(files).lines.slice(0, 120);
      const input = { filePath: file.path, content: file.lines.join("\n") };
      return { tool: "write", input, actions: [{ kind: "write", path: file.path }], result: { text: "Written." } };
    },
    test(file): Call {
      const command = random.coin() ? "npm test" : `npm test -- ${file.path}`;
      const failures = Array.from({ length: random.int(0, 4) }, () => {
        const { start, lines } = stretch(file, 15);
        return `FAIL ${file.path}:${start + 1}\n${lines.join("\n")}`;
      });
      const text = [...failures, `${failures.length} failed in ${random.int(100, 999)} ms`].join("\n\n");
      return {
        tool: "bash",
        input: { command },
        actions: [{ kind: "shell", command, cwd: "/project" }],
        result: { text },
      };
    },
  };

  const lots = (Object.keys(acts) as Act[]).flatMap((act) => Array<Act>(mix[act]).fill(act));
  return Array.from({ length: count }, (_, step) => {
    const file = random.pick(recent.length === 0 || random.int(1, 100) <= mix.newFile ? files : recent);
    recent = [file, ...recent.filter((other) => other !== file)].slice(0, 8);
    const act = random.pick(lots);
    const said = `The next thing to look at is ${file.path}, so I will ${act} it and see what that shows.`;
    return { ...acts[act](file), id: `call_${step}`, step, said, textBefore: said.length };
  });
}
