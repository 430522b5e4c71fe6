import { stripVTControlCharacters } from "node:util";
import type { Check, Context } from "@omo/cli";
import { openCodeConfigFiles, readJsonFile } from "@omo/config";
import { folderOf, incumbentEntries, isHidden, isOmo, placeOf, pluginEntries, specifierOf } from "./plugin-list.ts";
import { type Survey, type Trial, tookTooLong } from "./program.ts";

const INSTALL = "Run `omo install`.";

const LIMITS = {
  1: [
    "`run` ends a turn at the first refused permission, a child's too.",
    "A command that only prints a notice answers a client other than the TUI with an error.",
  ],
  2: [
    "The diff of an edit by line anchors shows only in the permission prompt.",
    "`run` prints omo's notices as refused permission requests, and with --auto not at all.",
    "`run` exits with 1 after omo has replaced a model that did not answer, although the work goes on.",
    "A command of OpenCode's own in disabled_commands is refused, but stays in the menu.",
    "The session tools read a conversation from its last summary on.",
    "`experimental.aggressive_truncation` has no effect on the main agent under `run`, where OpenCode compacts at once.",
  ],
};

/** What to do when OpenCode starts without omo. */
function fixFor({ major }: Trial, context: Context): string {
  const { user } = openCodeConfigFiles(placeOf(context));
  const broken = user.find((file) => readJsonFile(file).problems.length > 0);
  if (broken) return `Mend the syntax of ${broken}.`;
  if (major === 1 && /^(1|true)$/i.test(context.env.OPENCODE_PURE ?? "")) return "Unset OPENCODE_PURE.";
  const entries = pluginEntries(user);
  const off = major > 1 && entries.findLast(({ value }) => /^-(omo|o?m?o?\*)$/.test(specifierOf(value)));
  if (off) return `Take "${specifierOf(off.value)}" out of the plugins in ${off.file}.`;
  const own = entries.find((entry) => isOmo(entry) && !isHidden(entry, user));
  if (!own || /[\\/]editions[\\/]opencode$/.test(folderOf(own) ?? "")) return INSTALL;
  return `Take "${specifierOf(own.value)}" out of the plugins in ${own.file}. Then run \`omo install\`.`;
}

function verdictOf(trial: Trial, context: Context, untried?: string): Omit<Check, "name"> {
  const { code, stderr, command, report } = trial;
  const { edition } = context;
  const logs = `Its log says more: ${command} --print-logs`;
  if (!report && tookTooLong(stderr)) {
    const details = ["It waits only 5 seconds for them. Try again when the machine is less busy.", logs];
    return { status: "fail", message: "gave up on its plugins before omo had loaded", details };
  }
  if (code !== 0 && !tookTooLong(stderr)) {
    const said = stripVTControlCharacters(stderr).trim().split("\n").slice(-10);
    return {
      status: "fail",
      message: code === null ? "did not start in time" : "does not start",
      details: [...said, logs],
    };
  }
  if (!report && untried) {
    return {
      status: "warn",
      message: `only ${untried} lists omo, and doctor runs nothing from a project`,
      details: [INSTALL],
    };
  }
  if (!report) return { status: "fail", message: "does not load omo", details: [fixFor(trial, context), logs] };
  if (report.failure) return { status: "fail", message: report.failure, details: [INSTALL, logs] };
  const message = `loads omo ${report.version}`;
  if (report.version === edition.version) return { status: "ok", message };
  return { status: "warn", message, details: [`This program is ${edition.version}. ${INSTALL}`] };
}

export function checkOpenCode(context: Context, { trials, untried }: Survey): Check[] {
  const { user, project } = openCodeConfigFiles(placeOf(context));
  const clashes = incumbentEntries(context, [...user, ...project]).map(
    ({ file }): Check => ({
      name: "plugins",
      status: "warn",
      message: `${file} loads oh-my-openagent, whose agents clash with omo's`,
      details: [project.includes(file) ? "Take it out of that file." : "Run `omo install --switch`."],
    }),
  );
  if (trials.length === 0) {
    const details = ["Install it with `npm install -g opencode-ai`, or `@opencode/cli` for OpenCode 2."];
    return [{ name: "OpenCode", status: "fail", message: "is not on the PATH", details }, ...clashes];
  }
  const hosts = trials.flatMap((trial): Check[] => [
    { name: `OpenCode ${trial.version}`, ...verdictOf(trial, context, untried) },
    ...LIMITS[trial.major > 1 ? 2 : 1].map(
      (limit): Check => ({ name: "limit", status: "ok", message: `OpenCode ${trial.major}: ${limit}` }),
    ),
  ]);
  return [...hosts, ...clashes];
}
