import type { Context } from "@omo/cli";
import { openCodeConfigFiles, readJsonc } from "@omo/config";
import type { ModelInfo } from "@omo/core";
import { type Ran, runProcess } from "@omo/core/process";
import { placeOf } from "./plugin-list.ts";

export interface Program {
  name: string;
  version: string;
  major: number;
}

/** A first start of OpenCode 1 installs packages, which takes over a minute to fail when it is offline. */
const TIME_LIMIT_MS = 120_000;

/** In the home folder, since in a project OpenCode would run that project's plugins. */
export function runOpenCode(argv: readonly string[], { home, env }: Context, more: object = {}): Promise<Ran> {
  return runProcess(argv, {
    cwd: home,
    env: { ...env, PWD: home, ...more },
    signal: AbortSignal.timeout(TIME_LIMIT_MS),
  });
}

/** Each version on the PATH. OpenCode 2 installs itself under both names. */
export async function findPrograms(context: Context): Promise<Program[]> {
  const found = ["opencode", "opencode2"].map(async (name): Promise<Program[]> => {
    const ran = await runOpenCode([name, "--version"], context).catch(() => undefined);
    const [version, major] = /(\d+)\.\d+\.\d+\S*/.exec(ran?.stdout ?? "") ?? [];
    return version ? [{ name, version, major: Number(major) }] : [];
  });
  const programs = (await Promise.all(found)).flat();
  return programs.filter(({ version }, index) => programs.findIndex((one) => one.version === version) === index);
}

const configsOf = (context: Context): Record<string, unknown>[] => {
  const { user, project } = openCodeConfigFiles(placeOf(context));
  return [...user, ...project].map((file) => Object(readJsonc(file)));
};

export async function listModels(context: Context): Promise<ModelInfo[]> {
  const [program] = await findPrograms(context);
  const argv = program && [program.name, "models", ...(program.major > 1 ? ["--standalone"] : [])];
  const listed = (argv && (await runOpenCode(argv, context)).stdout.match(/^\S+\/\S+$/gm)) ?? [];
  // The host did not see the project's providers.
  const declared = configsOf(context).flatMap(({ provider, providers = provider }) =>
    Object.entries(Object(providers)).flatMap(([id, one]) =>
      Object.keys(Object(Object(one).models)).map((model) => `${id}/${model}`),
    ),
  );
  return [...new Set([...listed, ...declared])].map((id) => ({ id }));
}

export function configuredModel(context: Context): string | undefined {
  return configsOf(context)
    .map(({ model }) => model)
    .findLast((model) => typeof model === "string");
}
