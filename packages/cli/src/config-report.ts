import { describeProblem, describeProblems, type LoadedConfig, printable } from "@omo/config";
import type { Check, Context } from "./command.ts";
import { inspectHarness } from "./inspect.ts";
import { findTrustItems } from "./trust-items.ts";

const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

function checkFiles({ files, problems, permissions }: LoadedConfig): Check {
  const broken = permissions.lost.length > 0 || problems.some(({ kind, key }) => kind === "file" && !key);
  const read = files.length > 0 ? count(files.length, "file") : "no files, so every default applies";
  return {
    name: "config",
    status: broken ? "fail" : problems.length > 0 ? "warn" : "ok",
    message: problems.length > 0 ? `${read}, ${count(problems.length, "problem")}` : read,
    details: [
      ...files.map((file) => printable(`read ${file}`)),
      ...(describeProblems(problems, { all: true })?.split("\n") ?? []),
    ],
  };
}

export function checkConfig({ config, edition }: Context): Check[] {
  const loaded = config();
  const checks = [checkFiles(loaded)];
  const pending = loaded.legacy.filter(({ state }) => state === "pending");
  if (pending.length > 0) {
    const message = "read in place until the next start or `omo config migrate` imports it";
    checks.push({ name: "old config", status: "warn", message, details: pending.map(({ file }) => printable(file)) });
  }
  if (loaded.config.default_run_agent && edition.id !== "native") {
    checks.push({
      name: "limit",
      status: "ok",
      message: "default_run_agent applies only to the standalone's `omo run`.",
    });
  }
  if (loaded.hostAdvice.length > 0) {
    const message = "omo reads these, but OpenCode 1 does not; if you run it, change them or move them to .omo/";
    checks.push({ name: "OpenCode's files", status: "warn", message, details: loaded.hostAdvice.map(describeProblem) });
  }
  return checks;
}

export async function checkDisabledCommands(context: Context): Promise<Check[]> {
  const loaded = context.config();
  if (loaded.config.disabled_commands.length === 0) return [];
  const withAll = { ...loaded, config: { ...loaded.config, disabled_commands: [] } };
  // The commands that the host would load itself count too.
  const edition = { ...context.edition, traits: { ...context.edition.traits, does: [] } };
  const harness = await inspectHarness({ ...context, edition, config: () => withAll });
  const names = (await harness.commands()).map(({ name }) => name);
  await harness.dispose();
  const details = loaded.unknownNames("disabled_commands", names).map(describeProblem);
  return details.length > 0
    ? [{ name: "commands", status: "warn", message: count(details.length, "unknown name"), details }]
    : [];
}

export async function checkTrust(context: Context): Promise<Check[]> {
  const items = await findTrustItems(context);
  const waiting = items.filter(({ trusted }) => !trusted);
  if (waiting.length === 0) {
    const message = items.length > 0 ? `${count(items.length, "item")} trusted` : "nothing in this project needs it";
    return [{ name: "trust", status: "ok", message }];
  }
  const message = `${count(waiting.length, "item")} off until you run \`omo trust\``;
  const details = [...new Set(waiting.map(({ kind, file }) => printable(`${kind}, in ${file}`)))];
  return [{ name: "trust", status: "warn", message, details }];
}
