import { parseJsonc } from "../jsonc.ts";
import { findLegacyFiles, type LegacyFile, readOmoFile } from "../migrate/legacy.ts";
import type { Places } from "../paths.ts";
import type { Document } from "../problem.ts";
import { readDocument } from "../read-text.ts";
import { entriesOf, valueAt } from "../records.ts";
import { didYouMean } from "../spelling.ts";
import { agentLayer, findAgentFiles } from "./agent-file.ts";
import type { Findings, Layer, Scope } from "./layer.ts";
import { omoLayers } from "./omo-file.ts";
import { openCodeFiles, openCodeLayer } from "./opencode-file.ts";
import type { Reach } from "./reach.ts";

const EDITED = "Changed since it was imported, and omo no longer reads it. `omo config migrate` imports its new keys;";

function checkProfile(documents: readonly Document[], { env }: Places, { problems }: Findings): void {
  const profile = env.OMO_PROFILE;
  if (!profile) return;
  const known = documents.flatMap(({ data }) => entriesOf(valueAt(data, ["profiles"])).map(([name]) => name));
  if (known.includes(profile)) return;
  const message = `No profile is named "${profile}".${didYouMean(profile, known)}`;
  problems.push({ kind: "unknown", file: "OMO_PROFILE", key: "", message });
}

/** Every layer, low to high. A legacy file counts, below its scope's `omo.jsonc`, until it is imported. */
export function readLayers(reach: Reach, findings: Findings): { layers: Layer[]; legacy: LegacyFile[] } {
  const { places } = reach;
  const legacy: LegacyFile[] = [];
  const omoDocuments: Document[] = [];
  const notice = (file: string, message: string): void =>
    void findings.problems.push({ kind: "notice", file, key: "", message });

  function omoFiles(scope: Scope): Document[] {
    const omo = readOmoFile(scope);
    if (omo.shadowed) notice(omo.shadowed, "Not read, since omo.jsonc lies beside it.");
    const old = findLegacyFiles(scope, omo, places);
    legacy.push(...old);
    for (const { file, state } of old)
      if (state === "edited") notice(file, `${EDITED} make other changes in ${omo.file}.`);
    const pending = old.filter(({ state }) => state === "pending").map(({ file }) => readDocument(file, parseJsonc));
    const documents = omo.document ? [...pending, omo.document] : pending;
    omoDocuments.push(...documents);
    return documents;
  }

  const scopes: Scope[] = [
    { owner: "user", folder: places.home },
    ...places.folders.map((folder): Scope => ({ owner: "project", folder })),
  ];
  const layers = scopes.flatMap((scope) => [
    ...openCodeFiles(scope, places).map((file) =>
      openCodeLayer(readDocument(file, parseJsonc), scope, places, findings),
    ),
    ...findAgentFiles(scope, places, findings).flatMap((file) => agentLayer(file, reach, findings)),
    ...omoFiles(scope).flatMap((document) => omoLayers(document, scope, places, findings)),
  ]);
  checkProfile(omoDocuments, places, findings);
  return { layers: [...layers.filter((layer) => !layer.profile), ...layers.filter((layer) => layer.profile)], legacy };
}
