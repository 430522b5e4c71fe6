import { type Host, type ModelChoice, type ModelSettings, type Session, splitModel } from "@omo/core";
import { type Catalogue, createCatalogue } from "./catalogue.ts";
import { fitSettings, fitVariant, raiseEffort } from "./fit-settings.ts";
import { layerSettings, type Role } from "./role.ts";
import { type Candidate, type Circumstances, planRoute, type Route } from "./route.ts";

export type RouterHost = Pick<Host, "models" | "notify" | "singleProvider">;
export type UserChoices = Pick<Circumstances, "picked" | "hostConfigured">;

export interface Detour {
  from: Candidate | undefined;
  to: ModelChoice;
}

/** Keeps each session on its route, and remembers which models and settings have been refused. */
export interface Router {
  route(role: Role, inherited: string | undefined, user?: UserChoices): Promise<Route>;
  forChild(role: Role, parent: Session): Promise<ModelChoice | undefined>;
  forUser(role: Role, session: Session, user: UserChoices): Promise<ModelChoice | undefined>;
  /** `raised` asks for as much reasoning as the model offers. */
  settings(role: Role, session: Session, raised?: boolean): Promise<ModelSettings>;
  /** The next model on the session's route. */
  detour(role: Role, session: Session): Promise<Detour | undefined>;
  /** New turns and children of the role pass over the model for this long, where their route has another. */
  rest(role: Role, candidate: Pick<Candidate, "model" | "kind">, ms: number): void;
  stopSending(model: string, setting: keyof ModelSettings): void;
  forget(session: Session): void;
}

export function createRouter(host: RouterHost): Router {
  const restingUntil = new Map<string, number>();
  const refused = new Map<string, Set<keyof ModelSettings>>();
  const told = new Set<string>();
  const parentModels = new Map<string, string | undefined>();
  const users = new Map<string, UserChoices & { hostDefault?: string }>();

  // A model that the user chose rests only for the role that was told so. A default one rests for all.
  const restKey = ({ label }: Role, { model, kind }: Pick<Candidate, "model" | "kind">): string =>
    kind === "chain" ? model : `${label}\n${model}`;
  const firstRested = (role: Role, candidates: readonly Candidate[]): Candidate | undefined =>
    candidates.find((each) => (restingUntil.get(restKey(role, each)) ?? 0) <= Date.now()) ?? candidates[0];

  async function catalogueAt(model: string | undefined): Promise<Catalogue> {
    return createCatalogue(await host.models(), model && splitModel(model).provider);
  }

  async function route(role: Role, inherited: string | undefined, user?: UserChoices): Promise<Route> {
    const catalogue = await catalogueAt(inherited);
    return planRoute(role, { ...user, catalogue, inherited, singleProvider: host.singleProvider });
  }

  async function candidatesOf(role: Role, session: Session): Promise<readonly Candidate[]> {
    const user = users.get(session.id);
    const inherited = user?.hostDefault ?? parentModels.get(session.ancestors.at(-1)?.id ?? "") ?? session.model;
    // A session that the host started itself may be running although its configured model is absent.
    return route(role, inherited, user).then(
      ({ candidates }) => candidates,
      () => [],
    );
  }

  /** The role's variant was written for its own model, not for a stand-in or the user's pick. */
  function wantedSettings(role: Role, candidate: Candidate | undefined): ModelSettings {
    const isStandIn =
      candidate &&
      role.configured &&
      candidate.model !== role.configured.model &&
      ["fallback", "picked"].includes(candidate.kind);
    const isPicked = candidate?.kind === "picked" && candidate.settings?.variant !== undefined;
    return layerSettings(
      candidate?.settings,
      isStandIn || isPicked ? { ...role.settings, variant: undefined } : role.settings,
    );
  }

  async function choiceOf(role: Role, candidate: Candidate): Promise<ModelChoice> {
    const info = (await catalogueAt(candidate.model)).info(candidate.model);
    return { model: candidate.model, variant: fitVariant(wantedSettings(role, candidate).variant, info) };
  }

  async function start(role: Role, { candidates, notice }: Route): Promise<ModelChoice | undefined> {
    if (notice && !told.has(notice)) host.notify(notice, "warning");
    if (notice) told.add(notice);
    const first = firstRested(role, candidates);
    return first && choiceOf(role, first);
  }

  return {
    route,
    async forChild(role, parent): Promise<ModelChoice | undefined> {
      parentModels.set(parent.id, parent.model);
      return start(role, await route(role, parent.model));
    },
    async forUser(role, session, user): Promise<ModelChoice | undefined> {
      const hostDefault = users.get(session.id)?.hostDefault ?? session.model;
      users.set(session.id, { ...user, hostDefault });
      return start(role, await route(role, hostDefault, user));
    },
    async settings(role, session, raised): Promise<ModelSettings> {
      const { model = "" } = session;
      const hasOwn = raised || role.fallbacks.length > 0 || role.defaultTemperature !== undefined;
      if (!hasOwn && Object.keys(role.settings).length === 0) return {};
      const candidate = (await candidatesOf(role, session)).find((each) => each.model === model);
      const info = (await catalogueAt(model)).info(model);
      const usual = wantedSettings(role, candidate);
      const wanted = raised ? raiseEffort(usual, model, info) : usual;
      if (wanted.top_p === undefined) wanted.temperature ??= role.defaultTemperature;
      for (const setting of refused.get(model) ?? []) delete wanted[setting];
      return fitSettings(wanted, model, info);
    },
    async detour(role, session): Promise<Detour | undefined> {
      const candidates = await candidatesOf(role, session);
      const at = candidates.findIndex(({ model }) => model === session.model);
      const ahead = candidates.slice(at + 1).filter(({ kind }) => at >= 0 || kind === "fallback");
      const next = firstRested(role, ahead);
      return next && { from: candidates[at], to: await choiceOf(role, next) };
    },
    rest: (role, candidate, ms): void => void restingUntil.set(restKey(role, candidate), Date.now() + ms),
    stopSending: (model, setting): void => void refused.set(model, new Set(refused.get(model)).add(setting)),
    forget({ id }): void {
      users.delete(id);
      parentModels.delete(id);
    },
  };
}
