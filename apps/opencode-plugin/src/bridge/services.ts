// Neither host lets a plugin format a file, nor OpenCode 1 ask about one of the host's own tools. They call hooks from
// inside an Effect fiber, though, and that fiber's context holds the services that can. This file is all that depends
// on it. If a release changes it, a question is refused and a file stays unformatted.

type Cause = { reasons?: { error?: unknown; defect?: unknown }[] };

interface Fiber {
  constructor: new (context: Fiber["context"]) => Fiber;
  context: { mapUnsafe: Map<string, Record<string, (...args: unknown[]) => unknown>> };
  addObserver(observer: (exit: { _tag: string; value?: unknown; cause?: Cause }) => void): void;
  evaluate(effect: unknown): void;
  interruptUnsafe(): void;
}

export type Services = <Value>(
  service: string,
  method: string,
  args: unknown[],
  /** `atOnce` gets the value before any other work of the host's that waits for the same. */
  options?: { signal?: AbortSignal; atOnce?(value: Value): void },
) => Promise<Value>;

/** Call before the first `await` of a hook. */
export function currentServices(): Services {
  const hook = (globalThis as Record<string, unknown>)["~effect/Fiber/currentFiber"] as Fiber | undefined;
  const context = hook?.context;
  return (service, method, args, { signal, atOnce } = {}) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const effect = context?.mapUnsafe?.get(`@opencode/${service}`)?.[method]?.(...args);
      if (!hook || !context || !effect)
        throw new Error(`This version of OpenCode does not offer omo its ${service} service.`);
      const fiber = new hook.constructor(context);
      const interrupt = (): void => fiber.interruptUnsafe();
      signal?.addEventListener("abort", interrupt);
      fiber.addObserver(({ _tag, value, cause }) => {
        signal?.removeEventListener("abort", interrupt);
        if (_tag === "Success") {
          atOnce?.(value as never);
          return resolve(value as never);
        }
        const [reason] = cause?.reasons ?? [];
        const failure = reason?.error ?? reason?.defect ?? "Interrupted.";
        reject(failure instanceof Error ? failure : new Error(Object(failure).message ?? String(failure)));
      });
      fiber.evaluate(effect);
    });
}
