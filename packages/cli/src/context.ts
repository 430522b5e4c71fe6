import { basename, delimiter, dirname, resolve } from "node:path";
import type { LoadedConfig } from "@omo/config";
import { loadFullConfig } from "@omo/harness/config";
import { nodeCommand } from "@omo/harness/release";
import type { Context, Edition, Terminal } from "./command.ts";

/** A plugin's command is seldom on the PATH, and under npx it is there only for this run. */
function invocation({ name, installer }: Edition, { script, env }: Terminal): string {
  const folders = (env.PATH ?? "").split(delimiter).map((folder) => resolve(folder));
  const isOnPath = basename(script) === name && folders.includes(dirname(script)) && !env.npm_command;
  return isOnPath || !installer ? name : nodeCommand(script);
}

/** `runner` is the edition that the user started, when it works on behalf of another. */
export function createContext(edition: Edition, terminal: Terminal, runner: Edition = edition): Context {
  const { cwd, home, env } = terminal;
  let loaded: LoadedConfig | undefined;
  return {
    ...terminal,
    edition,
    printJson: (value): void => terminal.print(JSON.stringify(value, null, 2)),
    config(): LoadedConfig {
      loaded ??= loadFullConfig({ cwd, home, env, edition: edition.id });
      return loaded;
    },
    spell: (text) =>
      text.replace(/`omo ([a-z]+)/g, (_, word) => {
        const needsPlatform = runner !== edition && ["install", "uninstall", "doctor"].includes(word);
        return `\`${invocation(runner, terminal)} ${word}${needsPlatform ? ` --platform ${edition.id}` : ""}`;
      }),
  };
}
