import { type Feature, type ModelError, type Services, type Session, sessionState } from "@omo/core";
import { refusedSetting } from "./fit-settings.ts";
import type { Role } from "./role.ts";
import type { RoutedTeam } from "./team.ts";

export interface FallbackOptions {
  enabled: boolean;
  retry_on_errors: readonly number[];
  max_fallback_attempts: number;
  cooldown_seconds: number;
  /** Without a first byte. 0 waits for ever. */
  timeout_seconds: number;
  notify_on_fallback: boolean;
}

const BAD_REQUEST = 400;
const NOT_FOUND = 404;
/** Anthropic's own code for what others call 503. */
const OVERLOADED = 529;
const UNREACHABLE = /ECONN|ENOTFOUND|EAI_AGAIN|fetch failed|connect|timed? ?out|overloaded/i;
const TOO_LONG = /context|too long|too many tokens/i;

/** Keeps a turn alive when its model fails, by the moves that the user allowed and no others. */
export function fallbackFeature(team: RoutedTeam, options: FallbackOptions, services: Services): Feature {
  const { router } = team;
  const turns = sessionState<{ moves: number; silence?: NodeJS.Timeout }>(() => ({ moves: 0 }));
  const timers = new Set<NodeJS.Timeout>();

  function heard(session: Session): void {
    const { silence } = turns.of(session);
    clearTimeout(silence);
    if (silence) timers.delete(silence);
  }

  function isOutage({ status, message }: ModelError): boolean {
    if (status === undefined) return UNREACHABLE.test(message);
    const listed = [NOT_FOUND, ...options.retry_on_errors];
    return listed.includes(status) || (status === OVERLOADED && listed.includes(503));
  }

  async function dropRefusedSetting(role: Role, error: ModelError, session: Session): Promise<boolean> {
    if (error.status !== BAD_REQUEST || !session.model) return false;
    const sent = await router.settings(role, session);
    const setting = refusedSetting(error.message, sent);
    if (!setting) return false;
    router.stopSending(session.model, setting);
    if (role.settings[setting] !== undefined)
      services.host.notify(`${session.model} rejects ${setting}; leaving it out.`);
    return services.switchModel(session, { model: session.model, variant: sent.variant });
  }

  async function moveOn(role: Role, error: ModelError, session: Session): Promise<void> {
    const detour = await router.detour(role, session);
    if (!detour || !session.model) return;
    const turn = turns.of(session);
    // Nobody asked for a default model, so any refusal of it gives way.
    const wasDefault = detour.from?.kind === "chain";
    const allowed = wasDefault
      ? !TOO_LONG.test(error.message) || isOutage(error)
      : options.enabled && isOutage(error) && turn.moves < options.max_fallback_attempts;
    if (!allowed) return;
    turn.moves++;
    const passing = error.status === undefined || error.status === 429 || error.status >= 500;
    const failed = detour.from ?? { model: session.model, kind: "inherited" };
    router.rest(role, failed, wasDefault && !passing ? Number.POSITIVE_INFINITY : options.cooldown_seconds * 1000);
    const notice = `${session.model} failed for ${role.label} (${error.message}); using ${detour.to.model}.`;
    if ((await services.switchModel(session, detour.to)) && options.notify_on_fallback) {
      services.host.notify(notice, "warning");
    }
  }

  return {
    name: "model-fallback",
    async beforeRequest(session): Promise<undefined> {
      heard(session);
      const role = team.role(session);
      if (!role?.fallbacks.length || !options.enabled || options.timeout_seconds === 0) return;
      const error = { message: `timed out after ${options.timeout_seconds} s without an answer` };
      const silence = setTimeout(() => {
        moveOn(role, error, session).catch((failure) => services.host.notify(String(failure), "warning"));
      }, options.timeout_seconds * 1000);
      timers.add(silence.unref());
      turns.of(session).silence = silence;
    },
    onEvent(event, session): void {
      heard(session);
      if (event.type !== "closed") return;
      turns.forget(session);
      router.forget(session);
    },
    async onModelError(error, session): Promise<void> {
      heard(session);
      const role = team.role(session);
      if (role && !(await dropRefusedSetting(role, error, session))) await moveOn(role, error, session);
    },
    onStop(_, session): undefined {
      heard(session);
      turns.forget(session);
    },
    dispose(): void {
      for (const timer of timers) clearTimeout(timer);
    },
  };
}
