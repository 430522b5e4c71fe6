import { errorMessage } from "@omo/core";

// OpenCode 1 gives a plugin no way to ask about one of the host's own tools, or to format a file. It calls hooks from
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
  signal?: AbortSignal,
) => Promise<Value>;

/** Call before the first `await` of a hook. */
export function currentServices(): Services {
  const hook = (globalThis as Record<string, unknown>)["~effect/Fiber/currentFiber"] as Fiber | undefined;
  const context = hook?.context;
  return <Value>(service: string, method: string, args: unknown[], signal?: AbortSignal) =>
    new Promise<Value>((resolve, reject) => {
      signal?.throwIfAborted();
      const effect = context?.mapUnsafe?.get(`@opencode/${service}`)?.[method]?.(...args);
      if (!hook || !context || !effect)
        throw new Error(`This version of OpenCode does not offer omo its ${service} service.`);
      const fiber = new hook.constructor(context);
      const interrupt = (): void => fiber.interruptUnsafe();
      signal?.addEventListener("abort", interrupt);
      fiber.addObserver(({ _tag, value, cause }) => {
        signal?.removeEventListener("abort", interrupt);
        if (_tag === "Success") return resolve(value as Value);
        const [reason] = cause?.reasons ?? [];
        const failure = reason?.error ?? reason?.defect ?? "Interrupted.";
        reject(failure instanceof Error ? failure : new Error(errorMessage(failure)));
      });
      fiber.evaluate(effect);
    });
}

interface Diagnostic {
  severity?: number;
  message: string;
  range: { start: { line: number; character: number } };
}

const SEVERITY_ERROR = 1;
const MAX_DIAGNOSTICS = 20;

/** What the host's own edit tool does after a write. */
export async function formatAndCheck(services: Services, path: string): Promise<string | undefined> {
  await services("Format", "file", [path]);
  await services("LSP", "touchFile", [path, "document"]);
  const all = await services<Record<string, Diagnostic[]>>("LSP", "diagnostics", []);
  const errors = (all[path] ?? []).filter(({ severity }) => severity === SEVERITY_ERROR);
  if (errors.length === 0) return undefined;
  const lines = errors.map(({ range: { start }, message }) => `${start.line + 1}:${start.character + 1} ${message}`);
  const more = errors.length > MAX_DIAGNOSTICS ? [`and ${errors.length - MAX_DIAGNOSTICS} more`] : [];
  return ["The language server reports errors in this file:", ...lines.slice(0, MAX_DIAGNOSTICS), ...more].join("\n");
}
