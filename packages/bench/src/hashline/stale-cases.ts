import type { Corpus } from "./corpus.ts";
import { type Random, seeded } from "./random.ts";

/** A change that the agent made itself. Lines are counted from 0 throughout. */
export interface OwnEdit {
  at: number;
  removed: number;
  added: readonly string[];
}

/** An edit that was made for `before`, and meets `after`. */
export interface StaleCase {
  before: readonly string[];
  after: readonly string[];
  first: number;
  last: number;
  /** Where `first` is in `after`, by tracked line identity. Undefined when the edit must be rejected. */
  target: number | undefined;
  /** By how much the agent gets its line numbers wrong. */
  slip?: number;
  /** It makes up its IDs. */
  forged?: boolean;
  own?: OwnEdit;
  /** It was shown all of `after`, and still sends the old anchors. */
  reread?: boolean;
}

interface Line {
  text: string;
  origin?: number;
}

interface Draft extends Pick<StaleCase, "before" | "first" | "last"> {
  random: Random;
  corpus: Corpus;
  lines: Line[];
}

export interface Scenario {
  /** The share of wrong accepts that the rules cannot avoid, in percent. */
  allowed: number;
  range?: "long" | "bare" | "twin";
  change(draft: Draft): Partial<StaleCase> | undefined;
}

const fresh = (texts: readonly string[]): Line[] => texts.map((text) => ({ text }));
const isBare = (line: string): boolean => !/[\p{L}\p{N}]/u.test(line);

function retype({ lines, random }: Draft, index: number): undefined {
  const line = lines[index];
  if (line) line.text = `${line.text.trimEnd()} v${random.int(0, 1e6)}`;
}

function rewrite({ lines }: Draft, change: (text: string) => string): undefined {
  for (const line of lines) line.text = change(line.text);
}

/** Real lines, half the time from the same file, since people copy and paste. */
function newCode({ random, corpus, before }: Draft, count: number): string[] {
  const source = random.coin() ? before : random.pick(corpus);
  const at = random.int(0, source.length - count);
  return source.slice(at, at + count);
}

function shiftAbove(draft: Draft): OwnEdit {
  const { random, first, lines } = draft;
  const count = random.int(1, 8);
  const removed = random.coin() || first < count ? 0 : count;
  const edit = { at: random.int(0, first - removed), removed, added: removed ? [] : newCode(draft, count) };
  lines.splice(edit.at, removed, ...fresh(edit.added));
  return edit;
}

function blockAround({ random, first, last, before }: Draft): { start: number; texts: string[] } {
  const start = Math.max(0, first - random.int(0, 8));
  return { start, texts: before.slice(start, last + 1 + random.int(0, 8)) };
}

function removeBlock(draft: Draft): Line[] {
  const { start, texts } = blockAround(draft);
  return draft.lines.splice(start, texts.length);
}

export const SCENARIOS: Readonly<Record<string, Scenario>> = {
  unchanged: { allowed: 0, change: () => undefined },
  "trailing spaces": {
    allowed: 0,
    change: (draft) => rewrite(draft, (text) => (draft.random.int(0, 4) ? text : `${text} `)),
  },
  "anchor line edited": {
    allowed: 0,
    change: (draft) => retype(draft, draft.random.coin() ? draft.first : draft.last),
  },
  "range interior edited": {
    allowed: 0,
    range: "long",
    change: (draft) => retype(draft, draft.random.int(draft.first + 1, draft.last - 1)),
  },
  "nearby line edited": {
    allowed: 0,
    change(draft): undefined {
      const distance = draft.random.int(1, 10);
      retype(draft, draft.random.coin() ? draft.first - distance : draft.last + distance);
    },
  },
  "lines shifted": { allowed: 0, change: (draft) => void shiftAbove(draft) },
  "shifted, bare anchor": { allowed: 0, range: "bare", change: (draft) => void shiftAbove(draft) },
  "re-indented": {
    allowed: 0,
    change(draft): undefined {
      const styles: ((indent: string) => string)[] = [
        (indent) => indent + indent,
        (indent) => indent.replaceAll("  ", "\t"),
        (indent) => `  ${indent}`,
      ];
      const style = draft.random.pick(styles);
      rewrite(draft, (text) => (text.trim() ? text.replace(/^[ \t]*/, style) : text));
    },
  },
  "block copied elsewhere": {
    allowed: 0,
    change(draft): undefined {
      const { start, texts } = blockAround(draft);
      const at = draft.random.int(0, draft.before.length - texts.length);
      draft.lines.splice(at > start ? at + texts.length : at, 0, ...fresh(texts));
    },
  },
  // The copies cannot be told apart, so the only right answer is to reject.
  "block copied adjacent": {
    allowed: 0,
    change(draft): Partial<StaleCase> {
      const { start, texts } = blockAround(draft);
      draft.lines.splice(start, 0, ...fresh(texts));
      return { target: undefined };
    },
  },
  // A copy right beside the original could as well be the original, so this one lies at least 10 lines off. In
  // repetitive code, the lines between them sometimes match too.
  "block copied, original edited": {
    allowed: 0.15,
    change(draft): undefined {
      const { start, texts } = blockAround(draft);
      const { random, lines, first, last } = draft;
      const spots = [...lines.keys()].filter((at) => at < start - 10 || at > start + texts.length + 10);
      retype(draft, random.int(first, last));
      if (spots.length > 0) lines.splice(random.pick(spots), 0, ...fresh(texts));
    },
  },
  "block moved": {
    allowed: 0,
    change(draft): undefined {
      const block = removeBlock(draft);
      draft.lines.splice(draft.random.int(0, draft.lines.length), 0, ...block);
    },
  },
  "target gone, twin stays": {
    allowed: 0,
    range: "twin",
    change: (draft) => (draft.random.coin() ? retype(draft, draft.first) : void removeBlock(draft)),
  },
  "2-8 changes nearby": {
    allowed: 0.27,
    change(draft): undefined {
      const { random, lines, first } = draft;
      for (let left = random.int(2, 8); left > 0 && lines.length > 8; left--) {
        const at = Math.max(0, Math.min(lines.length - 1, first + random.int(-30, 30)));
        const kind = random.int(0, 2);
        if (kind === 0) retype(draft, at);
        else if (kind === 1) lines.splice(at, 0, ...fresh(newCode(draft, random.int(1, 6))));
        else lines.splice(at, random.int(1, 6));
      }
    },
  },
  "own edit shifted lines": { allowed: 0, change: (draft) => ({ own: shiftAbove(draft) }) },
  "same, re-read, old bare anchor": {
    allowed: 0,
    range: "bare",
    change: (draft) => ({ own: shiftAbove(draft), reread: true }),
  },
  "line number off by 1-3": {
    allowed: 0.12,
    change({ random, first, last, before }): Partial<StaleCase> {
      const slip = random.int(1, 3) * (random.coin() ? 1 : -1);
      return { slip: first + slip < 0 || last + slip >= before.length ? -slip : slip, target: undefined };
    },
  },
  "invented ID": { allowed: 0.08, change: () => ({ forged: true, target: undefined }) },
};

/** Half the ranges are one line and half 2 to 12. Undefined when the line drawn is not of the kind wanted. */
function drawRange(random: Random, lines: readonly string[], want: Scenario["range"]): [number, number] | undefined {
  const short = want !== undefined || random.coin() ? 1 : random.int(2, 12);
  const length = want === "long" ? random.int(3, 12) : short;
  const first = random.int(0, lines.length - length);
  const line = lines[first] as string;
  if (want === "bare" && !isBare(line)) return undefined;
  if (want === "twin" && (isBare(line) || lines.indexOf(line) === lines.lastIndexOf(line))) return undefined;
  return [first, first + length - 1];
}

/** The range must survive whole, in order, and equal apart from trailing white space. */
function locate({ before, lines, first, last }: Draft): number | undefined {
  const at = lines.findIndex(({ origin }) => origin === first);
  const survives = before.slice(first, last + 1).every((text, offset) => {
    const line = lines[at + offset];
    return line?.origin === first + offset && line.text.trimEnd() === text.trimEnd();
  });
  return survives ? at : undefined;
}

export function* staleCases(corpus: Corpus, scenario: Scenario, count: number, seed: number): Generator<StaleCase> {
  const random = seeded(seed);
  for (let made = 0; made < count; ) {
    const before = random.pick(corpus);
    let range: [number, number] | undefined;
    for (let tries = 0; tries < 50 && !range; tries++) range = drawRange(random, before, scenario.range);
    if (!range) continue;
    const [first, last] = range;
    const draft = { random, corpus, before, first, last, lines: before.map((text, origin) => ({ text, origin })) };
    const extra = scenario.change(draft);
    made++;
    yield { before, after: draft.lines.map(({ text }) => text), first, last, target: locate(draft), ...extra };
  }
}
