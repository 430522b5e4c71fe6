import { errorMessage } from "@omo/core";
import { checkers } from "../checks.ts";
import type { Check, Command, Context } from "../command.ts";
import { asPlatform, chosenPlatforms } from "../install/platforms.ts";

interface Report {
  ok: boolean;
  edition: string;
  version: string;
  checks: Check[];
}

async function examine(context: Context): Promise<Report> {
  const { edition, spell } = context;
  const results = Object.entries(checkers).map(async ([name, checker]): Promise<readonly Check[]> => {
    try {
      return await checker(context);
    } catch (error) {
      return [{ name, status: "fail", message: errorMessage(error) }];
    }
  });
  const checks = (await Promise.all(results))
    .flat()
    // One broken file can stop several checks.
    .filter(({ status, message }, at, all) => status === "ok" || all.findIndex((one) => one.message === message) === at)
    .map((check) => ({ ...check, message: spell(check.message), details: check.details?.map(spell) }));
  return { ok: checks.every(({ status }) => status !== "fail"), edition: edition.id, version: edition.version, checks };
}

function describeCheck({ name, status, message, details = [] }: Check, verbose: boolean): string {
  const shown = verbose || status !== "ok" ? details : [];
  return `${status.padEnd(4)}  ${name}: ${[message.trim(), ...shown].join("\n").replace(/\n+/g, "\n        ")}`;
}

function verdictOn(checks: readonly Check[]): string {
  const counts = Object.entries({ fail: "failure", warn: "warning" }).flatMap(([status, noun]) => {
    const { length } = checks.filter((check) => check.status === status);
    return length > 0 ? `${length} ${noun}${length === 1 ? "" : "s"}` : [];
  });
  return counts.length > 0 ? `${counts.join(" and ")}.` : "All is well.";
}

function describeReport(title: string, { checks }: Report, verbose: boolean): string {
  const limits = checks.filter(({ name }) => name === "limit");
  const lines = checks.filter((check) => !limits.includes(check)).map((check) => describeCheck(check, verbose));
  const listed = limits.length > 0 ? ["Limits of this edition:", ...limits.map(({ message }) => `- ${message}`)] : [];
  return [[title, ...lines], listed, [verdictOn(checks)]].flatMap((part) => part.join("\n") || []).join("\n\n");
}

export const command: Command = {
  options: {
    platform: { type: "string", value: "host", description: "Check the plugin in opencode, codex or both instead" },
    verbose: { type: "boolean", description: "Show the details of checks that pass too" },
    json: { type: "boolean", description: "Print JSON" },
  },
  async run(args, context): Promise<number> {
    const { json, verbose } = args.values;
    const reports: Report[] = [];
    async function check(its: Context): Promise<void> {
      const report = await examine(its);
      const title = `${reports.length > 0 ? "\n" : ""}${its.edition.name} ${report.version}`;
      if (!json) context.print(describeReport(title, report, verbose === true));
      reports.push(report);
    }
    const platforms = chosenPlatforms(args, context);
    if (platforms.length === 0) await check(context);
    for (const id of platforms) await asPlatform(id, context, check);
    const ok = reports.every((report) => report.ok);
    if (json) context.printJson(reports.length > 1 ? { ok, editions: reports } : reports[0]);
    return ok ? 0 : 1;
  },
};
