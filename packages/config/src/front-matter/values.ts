import { parseYaml } from "@omo/config/lazy-gray-matter";
import { MAX_DEPTH } from "../jsonc.ts";
import { type Data, isRecord, isUnsafeKey } from "../records.ts";
import { asWritten, type Entry } from "./entries.ts";

const MAX_VALUES = 100_000;
/** Always text, although YAML would read `[file]` as a list and cut ` #12` off as a comment. */
const TEXT_KEYS = ["name", "description", "argument-hint"];

function tryYaml(text: string): Data | undefined {
  try {
    const data = parseYaml(text);
    return isRecord(data) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** One line that starts with a letter needs no YAML reader: it is either that text, or invalid and so that text too. */
function plainValue({ first, rest }: Entry): string | boolean | undefined {
  if (rest.some((line) => line.trim()) || !/^\p{L}/u.test(first) || /\s#|^null$/i.test(first)) return undefined;
  return /^(?:true|True|TRUE|false|False|FALSE)$/.test(first) ? first.toLowerCase() === "true" : first;
}

/** Quotes what YAML rejects in a nested line: `*: deny`, `- *.ts`, `author: A (by: B)`. */
function quoteLine(line: string): string {
  const indent = (/^\s*(?:- +)?/.exec(line)?.[0] ?? "").replaceAll("\t", "  ");
  const text = line.replace(/^\s*(?:- +)?/, "").trimEnd();
  if (!text || text.startsWith("#") || tryYaml(`k:\n  ${text}`)) return indent + text;
  const [, key, value] = /^("[^"]*"|'[^']*'|.*?):(?: +(.*))?$/.exec(text) ?? [];
  if (key === undefined) return indent + JSON.stringify(text);
  const quoted = !value || tryYaml(`k: ${value}`) ? (value ?? "") : JSON.stringify(value);
  return `${indent}${/^["']/.test(key) ? key : JSON.stringify(key)}: ${quoted}`;
}

function repairedValue(entry: Entry): unknown {
  const { key, first, rest } = entry;
  const nested = !first && !TEXT_KEYS.includes(key);
  const parsed =
    tryYaml([`k: ${first}`, ...rest].join("\n")) ??
    (nested ? tryYaml(["k:", ...rest.map(quoteLine)].join("\n")) : undefined);
  if (parsed && Object.keys(parsed).length === 1) return parsed.k;
  // A list of bare patterns, such as `[*.ts, *.js]`.
  const [, items] = (!TEXT_KEYS.includes(key) && /^\[([^[\]]*)\]$/.exec(asWritten(entry))) || [];
  if (items === undefined) return asWritten(entry);
  return items.split(/,(?![^{}]{0,200}\})/).map((item) => asWritten({ ...entry, first: item, rest: [] }));
}

function isMangled({ key, first }: Entry, value: unknown): boolean {
  if (!TEXT_KEYS.includes(key) || value === null) return false;
  return typeof value !== "string" || (/^[^"'|>]/.test(first) && /\s#\S/.test(first));
}

/** A copy as JSON would hold it. Aliases can make a short text stand for an endless value, so it is bounded. */
function plainCopy(data: Data): Data {
  let count = 0;
  function copy(value: unknown, depth: number): unknown {
    if (++count > MAX_VALUES) throw new Error(`it holds more than the limit of ${MAX_VALUES} values`);
    if (depth > MAX_DEPTH) throw new Error(`it is nested deeper than the limit of ${MAX_DEPTH}`);
    if (value instanceof Date) return value.toISOString().replace("T00:00:00.000Z", "");
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1));
    if (!isRecord(value)) return value;
    const safe = Object.entries(value).filter(([key]) => !isUnsafeKey(key));
    return Object.fromEntries(safe.map(([key, field]) => [key, copy(field, depth + 1)]));
  }
  return copy(data, 0) as Data;
}

/** Undefined when nothing can be made of it. Throws past a limit. */
export function readValues(block: string, entries: readonly Entry[], stray: boolean): Data | undefined {
  const plain = !stray && entries.every((entry) => plainValue(entry) !== undefined);
  const whole = plain ? undefined : tryYaml(block);
  if (!whole && stray) return undefined;
  const data =
    whole ?? Object.fromEntries(entries.map((entry) => [entry.key, plainValue(entry) ?? repairedValue(entry)]));
  for (const entry of new Map(entries.map((each) => [each.key, each])).values()) {
    if (Object.hasOwn(data, entry.key) && isMangled(entry, data[entry.key])) data[entry.key] = asWritten(entry);
  }
  return plainCopy(data);
}
