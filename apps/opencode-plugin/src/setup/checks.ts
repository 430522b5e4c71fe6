import { stripVTControlCharacters } from "node:util";
import type { Check, Context } from "@omo/cli";
import { openCodeConfigFiles } from "@omo/config";
import { isIncumbent, placeOf, pluginEntries } from "./plugin-list.ts";
import { type Survey, type Trial, tookTooLong } from "./program.ts";

const INSTALL = "Run `omo install`.";

const LIMITS = {
  1: [
    "`run` ends a turn at the first refused permission, a child's too.",
    "A command that only prints a notice answers a client other than the TUI with an error.",
  ],
  2: [
    "An edit by line anchors is not formatted, and its diff shows only in the permission prompt.",
    "`run` prints omo's notices as refused permission requests, and with --auto not at all.",
    "`run` exits with 1 after omo has replaced a model that did not answer, although the work goes on.",
    "disabled_commands does not remove the commands that OpenCode loads itself.",
    "The session tools read a conversation from its last summary on.",
    "`experimental.aggressive_truncation` has no effect: OpenCode compacts on an overflow without telling plugins.",
  ],
};

function verdictOf(
  { code, stderr, command, report }: Trial,
  { edition }: Context,
  untried?: string,
): Omit<Check, "name"> {
  const logs = `Its log says more: ${command} --print-logs`;
  if (code !== 0 && !(report && tookTooLong(stderr))) {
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
  if (!report || report.failure)
    return { status: "fail", message: report?.failure ?? "does not load omo", details: [INSTALL, logs] };
  const message = `loads omo ${report.version}`;
  if (report.version === edition.version) return { status: "ok", message };
  return { status: "warn", message, details: [`This program is ${edition.version}. ${INSTALL}`] };
}

export function checkOpenCode(context: Context, { trials, untried }: Survey): Check[] {
  const { user, project } = openCodeConfigFiles(placeOf(context));
  const clashes = pluginEntries([...user, ...project])
    .filter(isIncumbent)
    .map(
      ({ file }): Check => ({
        name: "plugins",
        status: "warn",
        message: `${file} loads oh-my-openagent, whose agents clash with omo's`,
        details: [user.includes(file) ? "Run `omo install --switch`." : "Take it out of that file."],
      }),
    );
  if (trials.length === 0) {
    const details = ["Install it with `npm install -g opencode-ai`, or `@opencode/cli` for OpenCode 2."];
    return [{ name: "OpenCode", status: "fail", message: "is not on the PATH", details }, ...clashes];
  }
  const hosts = trials.flatMap((trial): Check[] => [
    { name: `OpenCode ${trial.version}`, ...verdictOf(trial, context, untried) },
    ...LIMITS[trial.major > 1 ? 2 : 1].map((message): Check => ({ name: "limit", status: "ok", message })),
  ]);
  return [...hosts, ...clashes];
}
