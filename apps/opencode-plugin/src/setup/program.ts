import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Context } from "@omo/cli";
import { leaves, openCodeConfigFiles, readJsonc } from "@omo/config";
import type { ModelInfo } from "@omo/core";
import { type Ran, runProcess } from "@omo/core/process";
import { REPORT_VARIABLE, type StartReport } from "../start-report.ts";
import { folderOf, isOmo, placeOf, pluginEntries } from "./plugin-list.ts";

interface Program {
  name: string;
  version: string;
  major: number;
}

/** One start of OpenCode, in which it lists its models and the plugin reports from inside it. */
export interface Trial extends Program, Ran {
  command: string;
  report?: StartReport;
}

export interface Survey {
  trials: Trial[];
  /** The project file that alone lists omo, as code that the project brings. It was not started. */
  untried?: string;
}

/** A first start of OpenCode 1 installs packages, which takes over a minute to fail when it is offline. */
const TIME_LIMIT_MS = 120_000;
/** OpenCode 2 waits only 5 s for its plugins, which a busy machine can exceed. */
export const tookTooLong = (stderr: string): boolean => stderr.includes("did not finish activating");
const RETRIES = 2;
const PATIENCE_MS = 15_000;

/** In the home folder, since in a project OpenCode would run that project's plugins. */
function runOpenCode(argv: readonly string[], { home, env }: Context, more: object = {}): Promise<Ran> {
  return runProcess(argv, {
    cwd: home,
    env: { ...env, PWD: home, ...more },
    signal: AbortSignal.timeout(TIME_LIMIT_MS),
  });
}

/** Each version on the PATH. OpenCode 2 installs itself under both names. */
async function findPrograms(context: Context): Promise<Program[]> {
  const found = ["opencode", "opencode2"].map(async (name): Promise<Program[]> => {
    const ran = await runOpenCode([name, "--version"], context).catch(() => undefined);
    const [version, major] = /(\d+)\.\d+\.\d+\S*/.exec(ran?.stdout ?? "") ?? [];
    return version ? [{ name, version, major: Number(major) }] : [];
  });
  const programs = (await Promise.all(found)).flat();
  return programs.filter(({ version }, index) => programs.findIndex((one) => one.version === version) === index);
}

async function start(program: Program, context: Context, env: object): Promise<Trial> {
  const folder = mkdtempSync(join(tmpdir(), "omo-doctor-"));
  const file = join(folder, "start.json");
  const argv = [program.name, "models", ...(program.major > 1 ? ["--standalone"] : [])];
  const notice = `Still waiting for \`${argv.join(" ")}\`. Its first start can take a minute or two.`;
  const slow = setTimeout(context.warn, PATIENCE_MS, notice);
  try {
    const attempt = (): Promise<Ran> => runOpenCode(argv, context, { ...env, [REPORT_VARIABLE]: file });
    let ran = await attempt();
    for (let left = RETRIES; left > 0 && tookTooLong(ran.stderr); left--) ran = await attempt();
    const report = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
    return { ...program, ...ran, command: argv.join(" "), report };
  } finally {
    clearTimeout(slow);
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function surveyOpenCode(context: Context): Promise<Survey> {
  const { user, project } = openCodeConfigFiles(placeOf(context));
  const local = pluginEntries(user).some(isOmo) ? undefined : pluginEntries(project).find(isOmo);
  const copy = local && folderOf(local);
  const isUsers = copy !== undefined && leaves(context.config().root, copy);
  const env = isUsers ? { OPENCODE_CONFIG_CONTENT: JSON.stringify({ plugin: [copy] }) } : {};
  const trials: Trial[] = [];
  // One after the other, since they lock a database.
  for (const program of await findPrograms(context)) trials.push(await start(program, context, env));
  return { trials, untried: isUsers ? undefined : local?.file };
}

const configsOf = (context: Context): Record<string, unknown>[] => {
  const { user, project } = openCodeConfigFiles(placeOf(context));
  return [...user, ...project].map((file) => Object(readJsonc(file)));
};

export function listModels(context: Context, { trials }: Survey): ModelInfo[] {
  const listed = trials.flatMap(({ stdout }) => stdout.match(/^\S+\/\S+$/gm) ?? []);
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
