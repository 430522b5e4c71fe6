import { annotate, applyEdits } from "@omo/hashline";
import { median } from "../frame/index.ts";
import { type Contender, editsFor, type Intent } from "./contenders.ts";
import { type Corpus, joinLines, linesOf } from "./corpus.ts";

export interface Timing {
  job: "annotate" | "1 edit + diff" | "100 edits + diff" | "rebased edit + diff" | "applyEdits with rev + diff";
  lines: number;
  /** The samples of each contender, in order. */
  ms: number[][];
}

/** Sets up one run, outside the clock, and returns it. A run that gives nothing has failed. */
type Trial = () => Promise<() => unknown>;

const MIN_ROUNDS = 3;

async function sample(trial: Trial): Promise<number> {
  const run = await trial();
  // An edit takes microseconds, so even a wrapper's promise would show in its time.
  const start = performance.now();
  const result = await run();
  const ms = performance.now() - start;
  if (!result) throw new Error("An editor rejected a valid edit, or took an ambiguous one.");
  return ms;
}

/** Contenders take turns, so that a busy moment hurts them alike. */
async function race(trials: readonly Trial[], budgetMs: number): Promise<number[][]> {
  const samples = trials.map((): number[] => []);
  const deadline = performance.now() + budgetMs;
  for (let round = 0; round < MIN_ROUNDS || performance.now() < deadline; round++) {
    for (const [index, trial] of trials.entries()) samples[index]?.push(await sample(trial));
  }
  return samples;
}

const change = (line: number): Intent => ({ first: line, last: line, lines: [`const changed = ${line};`] });

function editing(contender: Contender, content: string, intents: readonly Intent[], meanwhile?: string): Trial {
  return async () => {
    const file = await contender.open(content);
    const send = (await file.read())(intents);
    if (meanwhile) await file.overwrite(meanwhile);
    return send;
  };
}

export async function measureSpeed(
  contenders: readonly Contender[],
  corpus: Corpus,
  count: number,
  budgetMs: number,
): Promise<Timing[]> {
  const middle = count >> 1;
  // A large file repeats the corpus, so the line to edit is made unique.
  const content = joinLines(linesOf(corpus, count).with(middle, "const target = true;"));
  const one = [change(middle)];
  const hundred = Array.from({ length: 100 }, (_, index) => change(Math.floor((index * count) / 100)));
  const { text, rev } = annotate(content);
  const edits = editsFor(text, one);
  const stateless: Trial = async () => () => {
    const result = applyEdits(content, edits, { rev });
    // An engine joins a string's parts when it is first read, and that is part of the work.
    return result.ok && result.content.includes("\n");
  };
  const jobs: [Timing["job"], (contender: Contender, index: number) => Trial][] = [
    ["annotate", (contender) => async () => () => contender.annotate(content)],
    ["1 edit + diff", (contender) => editing(contender, content, one)],
    ["100 edits + diff", (contender) => editing(contender, content, hundred)],
    ["rebased edit + diff", (contender) => editing(contender, content, one, `// new\n${content}`)],
    ["applyEdits with rev + diff", (contender, index) => (index === 0 ? stateless : editing(contender, content, one))],
  ];
  const timings: Timing[] = [];
  for (const [job, trial] of jobs) timings.push({ job, lines: count, ms: await race(contenders.map(trial), budgetMs) });
  return timings;
}

/** The worst case for rebasing: every line is a candidate, and the range is a tenth of the file. */
export async function measureIdentical(contender: Contender, count: number, budgetMs: number): Promise<number> {
  const content = "same line\n".repeat(count);
  const intents = [{ first: count / 2, last: count / 2 + count / 10, lines: ["changed"] }];
  const [ms = []] = await race(
    [
      async () => {
        const send = await editing(contender, content, intents, `same line\n${content}`)();
        return async () => (await send()) === undefined;
      },
    ],
    budgetMs,
  );
  return median(ms);
}
