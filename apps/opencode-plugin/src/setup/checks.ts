import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Check, Context } from "@omo/cli";
import { leaves, openCodeConfigFiles } from "@omo/config";
import { REPORT_VARIABLE, type StartReport } from "../start-report.ts";
import { folderOf, isIncumbent, isOmo, placeOf, pluginEntries } from "./plugin-list.ts";
import { findPrograms, type Program, runOpenCode } from "./program.ts";

const INSTALL = "Run `omo-opencode install`.";

const LIMITS = {
  1: [
    "`run` ends a turn at the first refused permission, a child's too.",
    "A command that only prints a notice answers a client other than the TUI with an error.",
  ],
  2: [
    "An edit by line anchors is not formatted, and its diff shows only in the permission prompt.",
    "`run` prints omo's notices as refused permission requests, and with --auto not at all.",
    "`run` exits with 1 after omo has replaced a model that did not answer, although the work goes on.",
    "The session tools read a conversation from its last summary on.",
  ],
};

/** Starts the host, and reads what the plugin reports from inside it. */
async function checkLoading({ name, version, major }: Program, context: Context, env: object): Promise<Check> {
  const folder = mkdtempSync(join(tmpdir(), "omo-doctor-"));
  const file = join(folder, "start.json");
  const argv = major > 1 ? [name, "models", "--standalone"] : [name, "agent", "list"];
  const failure = (message: string, ...details: string[]): Check => ({
    name: `OpenCode ${version}`,
    status: "fail",
    message,
    details,
  });
  try {
    const { code, stderr } = await runOpenCode(argv, context, { ...env, [REPORT_VARIABLE]: file });
    const said = stripVTControlCharacters(stderr).trim().split("\n").slice(-10);
    const logs = `Its log says more: ${argv.join(" ")} --print-logs`;
    if (code !== 0) return failure(code === null ? "did not start in time" : "does not start", ...said, logs);
    if (!existsSync(file)) return failure("does not load omo", INSTALL, logs);
    const report: StartReport = JSON.parse(readFileSync(file, "utf8"));
    if (report.failure) return failure(report.failure, INSTALL);
    const check = { name: `OpenCode ${version}`, message: `loads omo ${report.version}` };
    if (report.version === context.edition.version) return { ...check, status: "ok" };
    return { ...check, status: "warn", details: [`This program is ${context.edition.version}. ${INSTALL}`] };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function limitsOf({ major }: Program): Check {
  const limits = LIMITS[major > 1 ? 2 : 1];
  return {
    name: `OpenCode ${major} limits`,
    status: "ok",
    message: limits.map((limit) => `\n        ${limit}`).join(""),
  };
}

export async function checkOpenCode(context: Context): Promise<Check[]> {
  const files = openCodeConfigFiles(placeOf(context));
  const [user, project] = [pluginEntries(files.user), pluginEntries(files.project)];
  const clashes = [...user, ...project].filter(isIncumbent).map(
    ({ file }): Check => ({
      name: "plugins",
      status: "warn",
      message: `${file} loads oh-my-openagent, whose agents clash with omo's`,
      details: [files.user.includes(file) ? "Run `omo-opencode install --switch`." : "Take it out of that file."],
    }),
  );
  const programs = await findPrograms(context);
  if (programs.length === 0) {
    const details = ["Install it with `npm install -g opencode-ai`, or `@opencode/cli` for OpenCode 2."];
    return [{ name: "OpenCode", status: "fail", message: "is not on the PATH", details }, ...clashes];
  }
  // A project may list the user's copy of omo. Code that the project brings itself is never started from here.
  const local = user.some(isOmo) ? undefined : project.find(isOmo);
  const copy = local && folderOf(local);
  if (local && !(copy && leaves(context.config().root, copy))) {
    const message = `only ${local.file} lists omo, and doctor runs nothing from a project`;
    return [{ name: "OpenCode", status: "warn", message, details: [INSTALL] }, ...clashes];
  }
  const env = copy ? { OPENCODE_CONFIG_CONTENT: JSON.stringify({ plugin: [copy] }) } : {};
  const loading: Check[] = [];
  // One after the other, since they share a database.
  for (const program of programs) loading.push(await checkLoading(program, context, env), limitsOf(program));
  return [...loading, ...clashes];
}
