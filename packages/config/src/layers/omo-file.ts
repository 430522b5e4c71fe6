import { EDITIONS } from "../config.ts";
import type { Places } from "../paths.ts";
import { type Document, type Report, reportTo } from "../problem.ts";
import { type Data, entriesOf, isRecord, type Path, valueAt } from "../records.ts";
import { configFileSchema } from "../schema/settings.ts";
import { sift } from "../sift.ts";
import { type Findings, type Layer, noteDocument, type Scope } from "./layer.ts";
import { retireAgents, tidy } from "./tidy.ts";

const BLOCKS = EDITIONS.map((edition) => `[${edition}]`);

function reportBelow(prefix: Path, report: Report): Report {
  return (kind, path, message) => report(kind, [...prefix, ...path], message);
}

/** What is valid in an `omo.jsonc`, with all of its blocks and profiles. */
export function cleanOmoFile(document: Document, findings: Findings): Data {
  noteDocument(document, findings);
  const report = reportTo(document, findings.problems);
  const lose = (): void => void findings.lost.add(document.file);
  const data = (sift(configFileSchema, document.data, [], { report, lose }) ?? {}) as Data;
  const tops = [[], ...entriesOf(data.profiles).map(([name]) => ["profiles", name])];
  for (const prefix of tops.flatMap((top) => [top, ...BLOCKS.map((block) => [...top, block])])) {
    const settings = valueAt(data, prefix);
    if (!isRecord(settings)) continue;
    retireAgents(settings, reportBelow(prefix, report));
    tidy(settings, reportBelow(prefix, report));
  }
  return data;
}

/** The parts of an `omo.jsonc` that apply to this edition and profile, low to high. */
export function omoLayers(document: Document, scope: Scope, { edition, env }: Places, findings: Findings): Layer[] {
  const data = cleanOmoFile(document, findings);
  const tops = env.OMO_PROFILE ? [[], ["profiles", env.OMO_PROFILE]] : [[]];
  return tops
    .flatMap((top) => [top, [...top, `[${edition}]`]])
    .flatMap((prefix): Layer[] => {
      const part = valueAt(data, prefix);
      if (!isRecord(part)) return [];
      const isSetting = (key: string): boolean => !["$schema", "_migrations", "profiles", ...BLOCKS].includes(key);
      const settings = Object.fromEntries(Object.entries(part).filter(([key]) => isSetting(key)));
      const report = reportBelow(prefix, reportTo(document, findings.problems));
      return [{ ...scope, file: document.file, origin: "omo", profile: prefix[0] === "profiles", settings, report }];
    });
}
