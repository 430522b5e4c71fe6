import { errorMessage } from "@omo/core";
import { checkers } from "../checks.ts";
import type { Check, Command, Context } from "../command.ts";

async function runChecks(context: Context): Promise<Check[]> {
  const results = Object.entries(checkers).map(async ([name, checker]): Promise<readonly Check[]> => {
    try {
      return await checker(context);
    } catch (error) {
      return [{ name, status: "fail", message: errorMessage(error) }];
    }
  });
  return (await Promise.all(results)).flat();
}

function describeCheck({ name, status, message, details = [] }: Check, verbose: boolean): string {
  const shown = verbose || status !== "ok" ? details : [];
  return [`${status.padEnd(4)}  ${name}: ${message}`, ...shown.map((detail) => `        ${detail}`)].join("\n");
}

export const command: Command = {
  options: {
    verbose: { type: "boolean", description: "Show the details of checks that pass too" },
    json: { type: "boolean", description: "Print JSON" },
  },
  async run({ values }, context): Promise<number> {
    const { name, id, version } = context.edition;
    const checks = await runChecks(context);
    const ok = checks.every((check) => check.status !== "fail");
    if (values.json) context.printJson({ ok, edition: id, version, checks });
    else
      context.print(
        [`${name} ${version}`, ...checks.map((check) => describeCheck(check, !!values.verbose))].join("\n"),
      );
    return ok ? 0 : 1;
  },
};
