import { loadFullConfig } from "@omo/harness/config";
import type { Context } from "./command.ts";

/** The context with its config read afresh in a folder. In the home folder, no project has a say. */
export function reloaded(context: Context, cwd: string = context.cwd): Context {
  const { home, env, edition } = context;
  const loaded = loadFullConfig({ cwd, home, env, edition: edition.id });
  return { ...context, cwd, config: () => loaded };
}
