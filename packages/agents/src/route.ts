import { type ModelChoice, type ModelInfo, type ModelSettings, splitModel } from "@omo/core";
import { type Catalogue, createCatalogue } from "./catalogue.ts";
import { FAMILY_NAMES } from "./chains.ts";
import type { Role } from "./role.ts";

export interface Candidate {
  model: string;
  /** Settings that belong to this model, which beat the role's. */
  settings: ModelSettings;
  kind: "picked" | "configured" | "fallback" | "host" | "chain" | "inherited";
}

/** The models that a session may use, best first. An empty one leaves the model to the host. */
export interface Route {
  candidates: readonly Candidate[];
  /** Set when the configured model is not the first candidate. */
  notice?: string;
}

export interface Circumstances {
  catalogue: Catalogue;
  picked?: ModelChoice;
  hostConfigured?: string;
  /** The parent's model, or the host's default. */
  inherited?: string;
  singleProvider?: boolean;
}

function inherit(model: string | undefined): Candidate[] {
  return model ? [{ model, settings: {}, kind: "inherited" }] : [];
}

function defaultRoute(role: Role, { catalogue, hostConfigured, inherited }: Circumstances): Candidate[] {
  if (hostConfigured) return [{ model: hostConfigured, settings: {}, kind: "host" }];
  for (const link of role.chain) {
    const model = catalogue.bestOf(link);
    if (!model) continue;
    const { variant, thinking, reasoningEffort } = role.settings;
    // The chain's level of effort must not override one that the user set in another form.
    const settings = { variant: variant ?? (thinking || reasoningEffort ? undefined : link.variant) };
    const lastResort = inherited === model ? [] : inherit(inherited);
    return [{ model, settings, kind: "chain" }, ...lastResort];
  }
  return inherit(inherited);
}

function withoutConfigured(role: Role, model: string, fallbacks: Candidate[], at: Circumstances): Route {
  const absent = `${model}, the model for ${role.label}, is not available`;
  const [fallback] = fallbacks;
  if (fallback) return { candidates: fallbacks, notice: `${absent}; using its fallback ${fallback.model}.` };
  // Some servers take ids that they do not list. If this one does not, its error names the model.
  if (at.catalogue.hasProvider(splitModel(model).provider)) {
    return { candidates: [{ model, settings: {}, kind: "configured" }] };
  }
  if (at.singleProvider || FAMILY_NAMES.has(model)) {
    return { candidates: inherit(at.inherited), notice: `${absent} here; using ${at.inherited ?? "the host's"}.` };
  }
  throw new Error(
    `${absent}: no connected provider serves it. Connect one, change ${role.configured?.key ?? "the model"}, or add fallback_models.`,
  );
}

function locateIn(catalogue: Catalogue, id: string): string | undefined {
  const family = FAMILY_NAMES.get(id);
  return catalogue.locate(id) ?? (family && catalogue.bestOf(family));
}

/** The `provider/model` for a full id, a bare one or a name such as `sonnet`. The provider of `current` wins a tie. */
export function findModel(id: string, models: readonly ModelInfo[], current?: string): string | undefined {
  return locateIn(createCatalogue(models, current && splitModel(current).provider), id);
}

/** Throws when the user configured models and none can be reached. */
export function planRoute(role: Role, at: Circumstances): Route {
  const locate = (id: string): string | undefined => locateIn(at.catalogue, id);
  const fallbacks = role.fallbacks.flatMap(({ model: id, ...settings }): Candidate[] => {
    const model = locate(id);
    return model ? [{ model, settings, kind: "fallback" }] : [];
  });
  const ledBy = (first: Candidate): Route => ({
    candidates: [first, ...fallbacks.filter(({ model }) => model !== first.model)],
  });

  if (at.picked) return ledBy({ model: at.picked.model, settings: { variant: at.picked.variant }, kind: "picked" });
  const wanted = role.configured?.model ?? role.fallbacks[0]?.model;
  if (!wanted) return { candidates: defaultRoute(role, at) };
  const model = locate(wanted);
  if (!model) return withoutConfigured(role, wanted, fallbacks, at);
  return role.configured ? ledBy({ model, settings: {}, kind: "configured" }) : { candidates: fallbacks };
}
